package cow

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evenstep/evenstep/entities/internal/digest"
)

type number uint64

func (n number) Digest() digest.Sum { return digest.Sum(0).Word(uint64(n)) }

func digestOf(rows []number) digest.Sum {
	var fresh Table[number]
	var saved Snapshot[number]
	for _, row := range rows {
		fresh.Push(row)
	}
	fresh.Save(&saved, len(rows))
	return saved.Digest()
}

func TestTableActsAsAPlainSliceThatIsCopied(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		var table Table[number]
		var snapshots [4]Snapshot[number]
		var plain []number
		var copies [len(snapshots)][]number
		for range 1000 {
			switch n, row := random.IntN(len(snapshots)), number(random.Uint64()); random.IntN(8) {
			case 0, 1, 2:
				table.Push(row)
				plain = append(plain, row)
			case 3:
				for i := random.IntN(4); i > 0 && len(plain) > 0; i-- {
					table.Pop()
					plain = plain[:len(plain)-1]
				}
			case 4:
				if len(plain) > 0 {
					i := random.IntN(len(plain))
					*table.Edit(int32(i)), plain[i] = row, row
				}
			case 5, 6:
				table.Save(&snapshots[n], 2)
				copies[n] = slices.Clone(plain)
			default:
				listed := table.Restore(&snapshots[n])
				for i := range max(len(plain), len(copies[n])) {
					if same := i < min(len(plain), len(copies[n])) && plain[i] == copies[n][i]; !same && !slices.Contains(listed, int32(i)) {
						t.Fatalf("seed %d: row %d changed, and was not listed", seed, i)
					}
				}
				plain = slices.Clone(copies[n])
			}
			if n := random.IntN(len(snapshots)); !slices.Equal(table.Rows, plain) || snapshots[n].Digest() != digestOf(copies[n]) {
				t.Fatalf("seed %d: the rows or a digest differ", seed)
			}
		}
	}
}

func TestRowsThatStopChangingCostASnapshotNothing(t *testing.T) {
	const rows, busy = 10_000, 2
	var table Table[number]
	var saved Snapshot[number]
	for i := range number(rows) {
		table.Push(i)
	}
	for _, edits := range []int32{0, 100, rows} {
		for i := range edits {
			*table.Edit(i)++
		}
		for range 100 {
			*table.Edit(rows - 1)++
			table.Save(&saved, busy)
		}
		if touched := len(table.Restore(&saved)); len(saved.rows) > busy || touched > 2*busy {
			t.Errorf("long after %d edits, a snapshot copies %d rows, and a restore %d", edits, len(saved.rows), touched)
		}
	}
}
