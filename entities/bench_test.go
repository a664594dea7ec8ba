package entities

import (
	"fmt"
	"math"
	"testing"
	"time"
)

// The level and the pile are the worlds of tools/peers/box2d/worlds.cpp, timed over the same steps.

const (
	tilesAcross = 200
	tileSide    = 16
)

func solidTile(tile int) bool { return uint32(tile*tile)*2654435761>>30 == 0 }

func tileCentre(tile int) v2 {
	return v2{float64(tile%tilesAcross*tileSide + tileSide/2), float64(tile/tilesAcross*tileSide + tileSide/2)}
}

// spot is the middle of the first empty tile from a place that depends on i.
func spot(i int) v2 {
	tile := i * 7919 % (tilesAcross * tilesAcross)
	for solidTile(tile) {
		tile = (tile + 1) % (tilesAcross * tilesAcross)
	}
	return tileCentre(tile)
}

func heading(i int, length float64) v2 {
	sin, cos := math.Sincos(float64(i))
	return v2{length * cos, length * sin}
}

func level(balls int) *World {
	w := NewWorld(Options{Size: v2{tilesAcross * tileSide, tilesAcross * tileSide}})
	for tile := range tilesAcross * tilesAcross {
		if solidTile(tile) {
			w.AddBox(Box{Position: tileCentre(tile), Size: v2{tileSide, tileSide}})
		}
	}
	for i := range balls {
		w.AddBall(Ball{Position: spot(i), Velocity: heading(i, 200), Radius: 4, Bounce: 1})
	}
	steps(w, 60)
	return w
}

func pile(balls int) *World {
	w := NewWorld(Options{Gravity: down, Size: screen})
	for i := range balls {
		w.AddBall(Ball{Position: v2{float64(i%193)*6.6 + 3.6 + float64(i*7%11)*0.04, 716.7 - float64(i/193)*6.6}, Radius: 3, Bounce: 0.3})
	}
	return w
}

func BenchmarkLevel(b *testing.B) {
	w := level(1000)
	b.ReportAllocs()
	for b.Loop() {
		w.Step(tick)
	}
}

func BenchmarkRay(b *testing.B) {
	w, rays, hits := level(1000), 0, 0
	steps(w, 240)
	b.ReportAllocs()
	for ; b.Loop(); rays++ {
		from := spot(rays)
		if _, hit := w.CastRay(from, from.Add(heading(rays, 300)), 0); hit {
			hits++
		}
	}
	b.ReportMetric(float64(hits), "hits")
}

// BenchmarkPile gives a step's mean cost in the first second, the first five, and the twentieth.
func BenchmarkPile(b *testing.B) {
	for _, balls := range []int{2000, 10_000} {
		b.Run(fmt.Sprint(balls), func(b *testing.B) {
			for b.Loop() {
				w := pile(balls)
				var ms [20]float64
				for second := range ms {
					start := time.Now()
					steps(w, 60)
					ms[second] = time.Since(start).Seconds() * 1000 / 60
				}
				b.ReportMetric(ms[0], "ms-first")
				b.ReportMetric((ms[0]+ms[1]+ms[2]+ms[3]+ms[4])/5, "ms-settling")
				b.ReportMetric(ms[19], "ms-late")
				b.ReportMetric(overlap(w), "radii")
			}
		})
	}
}

// BenchmarkCostFollowsWhatIsNear steps worlds at two sizes. A body should cost the same in both.
func BenchmarkCostFollowsWhatIsNear(b *testing.B) {
	const walkers = 300
	far := func(i int) v2 { return v2{float64(i)*50 + 20, 100} }
	for _, c := range []struct {
		name  string
		build func(w *World, size int) (bodies int)
	}{
		{"far boxes", func(w *World, size int) int {
			for i := range 1000 * size {
				w.AddBox(Box{Position: far(i).Sub(v2{0, 1e4}), Size: v2{16, 16}})
			}
			scatter(w, walkers, 20, Ball{Bounce: 1})
			return walkers
		}},
		{"characters", func(w *World, size int) int {
			w.OnContact = func(Contact) {}
			for i := range walkers * size {
				w.AddCharacter(Character{Position: far(i), Size: v2{12, 20}, Velocity: v2{1, 0}})
			}
			return walkers * size
		}},
		{"distance between groups", func(w *World, size int) int {
			for i := range 5000 {
				group := float64(i%2) * math.Pow(10, float64(2+size/5))
				w.AddBall(Ball{Position: v2{float64(i/2%50)*10 + group, float64(i/100)*10 + 5*group}, Velocity: v2{1, 0}, Radius: 3, Bounce: 1})
			}
			return 5000
		}},
	} {
		for _, size := range []int{1, 20} {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				w := NewWorld(Options{})
				bodies := c.build(w, size)
				for b.Loop() {
					w.Step(tick)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*bodies), "ns/body")
			})
		}
	}
}

// BenchmarkRollback takes two characters back 8 ticks and plays those again, with a snapshot and a checksum at each.
func BenchmarkRollback(b *testing.B) {
	for _, tiles := range []int{100, 10_000} {
		b.Run(fmt.Sprint(tiles, "-tiles"), func(b *testing.B) {
			w := NewWorld(Options{Gravity: down})
			for i := range tiles {
				w.AddBox(Box{Position: v2{float64(i%100) * tileSide, float64(i/100)*100 + 28}, Size: v2{tileSide, tileSide}})
			}
			hero(w, v2{100, 0}).SetVelocity(v2{120, 0})
			hero(w, v2{900, 0}).SetVelocity(v2{-120, -300})
			var ring [9]Snapshot
			w.Save(&ring[0])
			b.ReportAllocs()
			for b.Loop() {
				w.Restore(&ring[0])
				for n := 1; n < len(ring); n++ {
					w.Step(tick)
					w.Save(&ring[n])
					ring[n].Checksum()
				}
			}
		})
	}
}

// BenchmarkChecksum times a snapshot of 10,000 balls, and its checksum.
func BenchmarkChecksum(b *testing.B) {
	w := pile(10_000)
	steps(w, 30)
	var saved Snapshot
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			w.Save(&saved)
		}
	})
	b.Run("checksum", func(b *testing.B) {
		w.Save(&saved)
		for b.Loop() {
			saved.Checksum()
		}
	})
}

// BenchmarkUnload adds tiles, steps once, and removes them all.
func BenchmarkUnload(b *testing.B) {
	for _, tiles := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(tiles, "-tiles"), func(b *testing.B) {
			for b.Loop() {
				w := NewWorld(Options{})
				for i := range tiles {
					w.AddBox(Box{Position: tileCentre(i), Size: v2{tileSide, tileSide}})
				}
				w.Step(tick)
				for body := range w.Bodies() {
					body.Remove()
				}
			}
		})
	}
}

// BenchmarkOneSpot adds balls on one spot, and steps once.
func BenchmarkOneSpot(b *testing.B) {
	for _, balls := range []int{150, 300, 1500, 3000} {
		b.Run(fmt.Sprint(balls, "-balls"), func(b *testing.B) {
			for b.Loop() {
				w := NewWorld(Options{Gravity: down, Size: v2{1000, 1000}})
				for range balls {
					w.AddBall(Ball{Position: v2{500, 500}, Radius: 4, Bounce: 0.3})
				}
				w.Step(tick)
			}
		})
	}
}
