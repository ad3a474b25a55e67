fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let tiles = text.split_whitespace().map(|word| word.parse::<u32>().unwrap());
    println!(
        "{}",
        tiles.filter(|&tile| tile > 0).map(|tile| tile * (tile.trailing_zeros() - 1)).sum::<u32>()
    );
}
