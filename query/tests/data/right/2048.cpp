#include <iostream>

int main() {
    long long score = 0;
    for (long long tile; std::cin >> tile;)
        for (long long part = tile; part > 2; part /= 2) score += tile;
    std::cout << score << "\n";
}
