#include <array>
#include <iostream>

using Board = std::array<int, 16>;
struct Drop {
    int row, column, down, right;
};

Board click(Board board, int cell) {
    if (++board[cell] < 5) return board;
    Drop drops[64];
    int count = 0;
    do {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            Drop drop = drops[index];
            drop.row += drop.down;
            drop.column += drop.right;
            if (drop.row < 0 || drop.row > 3 || drop.column < 0 || drop.column > 3) continue;
            int& value = board[4 * drop.row + drop.column];
            if (value > 0) value++;
            else drops[kept++] = drop;
        }
        count = kept;
        for (int at = 0; at < 16; at++) {
            if (board[at] < 5) continue;
            board[at] = 0;
            for (int step : {-1, 1}) {
                drops[count++] = {at / 4, at % 4, step, 0};
                drops[count++] = {at / 4, at % 4, 0, step};
            }
        }
    } while (count > 0);
    return board;
}

// Clicks that burst nothing are tried in ascending order only.
bool solves(const Board& board, int clicks, int first) {
    if (board == Board{}) return true;
    for (int cell = 0; clicks > 0 && cell < 16; cell++) {
        bool bursts = board[cell] == 4;
        if (!bursts && (cell < first || clicks == 1)) continue;
        if (solves(click(board, cell), clicks - 1, bursts ? 0 : cell)) return true;
    }
    return false;
}

int main() {
    Board board;
    for (int& value : board) std::cin >> value;
    int clicks = 0;
    while (clicks <= 5 && !solves(board, clicks, 0)) clicks++;
    std::cout << (clicks <= 5 ? clicks : -1) << "\n";
}
