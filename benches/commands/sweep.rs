//! What is timed: for each job, the plain command and then its neighbours.

pub const JOBS: &[(&str, &[&str])] = &[
    (
        "starting",
        &[
            "cat small",
            "puzl count-no-one 25",
            "puzl count-no-one 25 --json",
            "puzl count-no-one small",
            "puzl monkey-grid 19",
            "puzl monkey-business notes",
            "puzl minesweeper generate --seed 1",
            "puzl minesweeper solve position",
            "puzl --help",
        ],
    ),
    (
        "a million numbers",
        &[
            "puzl count-no-one 16-digits",
            "puzl count-no-one 30-digits",
            "puzl count-no-one 16-digits --nth",
            "puzl count-no-one 16-digits --json",
            "puzl count-no-one 16-digits --with-filename --keep-going",
            "puzl count-no-one 16-digits --base 7 --only 0246",
            "puzl count-no-one 16-digits --from -1e9",
            "puzl count-no-one --list --nth 1e6",
        ],
    ),
    (
        "explaining numbers",
        &[
            "puzl count-no-one 8-digits --explain",
            "puzl count-no-one 8-digits --explain --json",
            "puzl count-no-one 8-digits --explain --nth",
        ],
    ),
    (
        "counting a region",
        &[
            "puzl monkey-grid 1000 --rule coprime",
            "puzl monkey-grid 1000 --rule coprime --json --explain",
            "puzl monkey-grid 1000 --rule either-prime",
            "puzl monkey-grid 1000 --where x*x+2*y*y<=n*n",
            "puzl monkey-grid 1000 --rule circle --start 5,5",
            "puzl monkey-grid 1000 --base 7",
            "puzl monkey-grid 1e6 --rule coprime --at 21,55",
        ],
    ),
    (
        "walking a region",
        &[
            "puzl monkey-grid 25 --points",
            "puzl monkey-grid 25 --points --json",
            "puzl monkey-grid 25 --points --order breadth",
            "puzl monkey-grid 25 --steps 1e6",
            "puzl monkey-grid 25 --at 800,0 --path",
            "puzl monkey-grid 25 --show",
            "puzl monkey-grid 25 --image -",
            "puzl monkey-grid 25 --image - --gradient",
            "puzl monkey-grid 25 --animate -",
        ],
    ),
    (
        "600 rounds under relief",
        &[
            "puzl monkey-business notes --part 1 --rounds 600",
            "puzl monkey-business notes --part 1 --rounds 600 --after @each-round",
            "puzl monkey-business notes --part 1 --rounds 600 --counts --json",
            "puzl monkey-business notes --part 1 --rounds 600 --explain",
        ],
    ),
    (
        "many monkeys",
        &[
            "puzl monkey-business many-monkeys --part 2",
            "puzl monkey-business many-monkeys --rounds 1e18",
            "puzl monkey-business many-monkeys --part 2 --after 1,20,1000,10000",
            "puzl monkey-business many-monkeys --part 2 --counts --json",
            "puzl monkey-business many-monkeys --part 2 --explain",
        ],
    ),
    (
        "replaying rounds",
        &[
            "puzl monkey-business notes --rounds 2000 --trace",
            "puzl monkey-business notes --rounds 2000 --trace --json",
            "puzl monkey-business notes --rounds 2000 --throws --reduced",
            "puzl monkey-business notes --rounds 2000 --throws --reduced --json",
        ],
    ),
    (
        "annotating",
        &[
            "puzl minesweeper packed",
            "puzl minesweeper < packed",
            "puzl minesweeper packed --json",
            "puzl minesweeper packed --with-filename",
            "puzl minesweeper packed --legend mine=*,empty=.",
            "puzl minesweeper spaced",
            "puzl minesweeper garden",
            "puzl minesweeper uva",
            "puzl minesweeper with-clues",
            "puzl minesweeper array",
            "puzl minesweeper game-id",
        ],
    ),
    (
        "generating",
        &[
            "puzl minesweeper generate --seed 1 --width 2000 --height 2000",
            "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --json",
            "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --mines 1e6 --start 3,3",
            "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --format json",
            "puzl minesweeper generate --seed 1 --width 2000 --height 2000 --format tatham",
            "puzl minesweeper generate --seed 1 --width 20 --height 20 --count 10000",
        ],
    ),
    (
        "solving",
        &[
            "puzl minesweeper solve --each positions",
            "puzl minesweeper solve --each positions --json",
            "puzl minesweeper solve --each positions --probabilities",
            "puzl minesweeper solve --each positions --explain",
            "puzl minesweeper solve --each positions --cut all",
            "puzl minesweeper solve positions",
        ],
    ),
    (
        "clearing by logic",
        &[
            "puzl minesweeper grade fields",
            "puzl minesweeper grade fields --json",
            "puzl minesweeper grade game-ids",
            "puzl minesweeper generate --seed 1 --level expert --count 500 --no-guess",
        ],
    ),
    (
        "playing",
        &[
            "puzl minesweeper simulate --seed 1 --level beginner --games 200",
            "puzl minesweeper simulate --seed 1 --level beginner --games 200 --first-click open --json",
            "puzl minesweeper play --seed 1 < moves",
            "puzl minesweeper play --seed 1 --explain --json < moves",
        ],
    ),
    (
        "checking",
        &[
            "puzl check count-no-one --seed 1 -- puzl count-no-one",
            "puzl check monkey-business --seed 1 -- puzl monkey-business",
            "puzl check minesweeper --seed 1 --json -- puzl minesweeper",
        ],
    ),
];
