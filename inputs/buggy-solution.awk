# Annotates a minefield, with a bug for `puzl check` to find.
{ width = NF; for (x = 1; x <= NF; x++) cell[cells++] = $x }
END {
    for (i = 0; i < cells; i++) {
        mines = 0
        for (dy = -1; dy <= 1; dy++)
            for (dx = -1; dx <= 1; dx++)
                if (cell[i + dy * width + dx] == "x") mines++
        printf "%s%s", (cell[i] == "x" ? "x" : mines), ((i + 1) % width ? " " : "\n")
    }
}
