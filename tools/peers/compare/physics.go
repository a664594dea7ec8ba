package main

import "fmt"

func benchmark(name string, times int) string {
	return fmt.Sprintf("bin/peers/entities.test -test.run none -test.bench '%s$' -test.benchtime %dx", name, times)
}

// metric is a number that a Go benchmark prints.
func metric(name, unit string) figure { return figure{unit: unit, read: match(`([0-9.e+-]+) ` + name)} }

func level() contest {
	return contest{"physics", "Step 1,000 balls in a level of 10,000 tiles (target: 15x)", []side{
		{"Evenstep", benchmark("Level", 240), []figure{metric("ns/op", "ms/step").scaled(1e-6)}},
		{"Box2D 2.4", "bin/peers/box2d level 1000", []figure{field("step_ms", "ms/step")}},
	}}
}

func ray() contest {
	return contest{"physics", "Cast a ray in that level (target: 10x)", []side{
		{"Evenstep", benchmark("Ray", 100_000), []figure{metric("ns/op", "µs").scaled(1e-3), metric("hits", "hits")}},
		{"Box2D 2.4", "bin/peers/box2d level 1000", []figure{field("ray_us", "µs"), field("hits", "hits")}},
	}}
}

const (
	firstSecond = "ms/step in the first second"
	settling    = "over 5 s"
	atRest      = "in the 20th"
	overlap     = "radii of overlap"
)

// pile's ratio is for the first second. Over five, it mostly tells who is asleep sooner.
func pile() contest {
	return contest{"physics", "Settle a pile of 2,000 (target: 4x)", []side{
		{"Evenstep", benchmark("Pile/2000", 1), []figure{
			metric("ms-first", firstSecond), metric("ms-settling", settling), metric("ms-late", atRest), metric("radii", overlap).atMost(0.1),
		}},
		{"Box2D 2.4", "bin/peers/box2d pile 2000", []figure{
			field("first_ms", firstSecond), field("step_ms", settling), field("late_step_ms", atRest), field("overlap_radii", overlap),
		}},
	}}
}

// deepPile has no peer: Box2D 2.4 takes over nine minutes.
func deepPile() contest {
	figures := []figure{metric("ms-first", firstSecond), metric("ms-late", atRest), metric("radii", overlap).atMost(0.5)}
	return contest{"physics", "Settle a pile five times as deep (target: at most 10x)", []side{
		{"Evenstep, 2,000", benchmark("Pile/2000", 1), figures},
		{"Evenstep, 10,000", benchmark("Pile/10000", 1), figures},
	}}
}
