# Checks a trace against a file of claims: awk -f trace.awk TRACE.csv NAME.expected
#
#   level FILE      The level that program.sh runs NAME.txt in.
#   columns A,B,C   The trace's first columns. A later release may add columns at the end.
#   ticks N         The last tick.
#   FIRST LAST every|some|no COLUMN VALUE
#                   A claim about the rows from tick FIRST to tick LAST. VALUE is a range LOW..HIGH, or
#                   words joined by |. A cell matches if it holds any of the words, so a later release
#                   may add events.
#
# A claim states what the manual promises. It never pins a position that only the simulation can tell,
# because a later release may correct that result.

function fail(reason) {
    print FILENAME ":" FNR ": " reason ": " $0
    has_failed = 1
}

function matches(cell, value,    range) {
    if (split(value, range, /\.\./) == 2) return cell ~ /^-?[0-9.]+$/ && cell + 0 >= range[1] + 0 && cell + 0 <= range[2] + 0
    return ("|" cell "|") ~ ("[|](" value ")[|]")
}

function check_claim(first, last, rows, name, value,    tick, count) {
    if (!(name in column) || first > last || last > last_tick) return fail("the trace has no such cells")
    for (tick = first; tick <= last; tick++) count += matches(cells[tick, column[name]], value)
    if (rows == "every" && count == last - first + 1 || rows == "some" && count > 0 || rows == "no" && count == 0) return
    fail(count " of " (last - first + 1) " rows match")
}

NR == 1 {
    header = $0
    for (i = split($0, names, ","); i > 0; i--) column[names[i]] = i
    next
}
NR == FNR {
    last_tick = FNR - 2
    for (i = split($0, row, ","); i > 0; i--) cells[last_tick, i] = row[i]
    next
}
NF == 0 || /^#/ || $1 == "level" { next }
$1 == "columns" { if (index(header ",", $2 ",") != 1) fail("the header is " header); next }
$1 == "ticks" { if (cells[last_tick, column["tick"]] != $2) fail("the trace ends at another tick"); next }
NF == 5 { check_claim($1 + 0, $2 + 0, $3, $4, $5); next }
{ fail("this line is no claim") }
END { exit has_failed }
