package main

const swarm = "bin/peers/evenstep-x11 --scene swarm --pacing uncapped --hud=false --duration 5s --json --balls "

func draw(balls string) contest {
	figures := []figure{field("fps", "frames/s"), field("allocs_per_frame", "allocations/frame")}
	return contest{"draw", "Draw " + balls + " balls", []side{
		{"Evenstep", swarm + balls + " --collide=false", figures},
		{"Ebitengine", "bin/peers/ebiten -for 4s -balls " + balls, figures},
	}}
}

const (
	spriteWork = "bin/peers/sprites-x11 -work "
	frameTime  = "ms/frame"
)

var inCalls = figure{unit: "ms in the calls", read: field("calls_ms", "").read, compared: true}

func sprites() contest {
	figures := []figure{rate, inCalls, field("allocs_per_frame", "allocations/frame")}
	return contest{"sprites", "Make 20,000 sprite calls (targets: 1.7x the frames, and 3x in the calls)", []side{
		{"Evenstep", spriteWork + "sprites", figures},
		{"Ebitengine", "bin/peers/ebiten -for 4s -balls 20000", figures},
	}}
}

func byTurns() contest {
	figures := []figure{field("frame_ms", frameTime), inCalls}
	return contest{"sprites", "Draw 5,000 each of two textures, circles and text (target: at most 1.3x)", []side{
		{"In groups", spriteWork + "groups", figures},
		{"By turns", spriteWork + "turns", figures},
	}}
}

func tileMap() contest {
	figures := []figure{field("frame_ms", frameTime), inCalls}
	return contest{"sprites", "Draw a tile map (target: about 1x)", []side{
		{"The 3,854 tiles in sight", spriteWork + "seen", figures},
		{"40,000 tiles", spriteWork + "map", figures},
	}}
}

// step times the same 240 steps, after 60, as the Chipmunk2D peer does.
func step() contest {
	alone := func(balls string) side {
		return side{
			"Evenstep, " + balls, "bin/peers/scene.test -test.run none -test.benchtime 240x -test.bench 'SwarmStep/collide=true/^" + balls + "$'",
			[]figure{figure{unit: "ms/step", read: match(`([0-9.]+) ns/op`)}.scaled(1e-6)},
		}
	}
	ms := []figure{field("step_ms", "ms/step")}
	return contest{"step", "Step colliding balls", []side{
		alone("10000"),
		{"Chipmunk2D, 10000", "bin/peers/chipmunk 10000", ms},
		alone("100000"),
		{"Evenstep, 10000, while drawing", swarm + "10000", ms},
		{"Evenstep, 100000, while drawing", swarm + "100000", ms},
	}}
}

func film(hz string) contest {
	filmed := func(name, program string) side {
		script := program + " >/dev/null & sleep 2; bin/peers/camera -for 4s; kill $!"
		figures := []figure{field("error_p90_ms", "ms p90"), field("error_mean_ms", "ms mean")}
		return side{name, "tools/with-monitors " + hz + " sh -c '" + script + "'", figures}
	}
	const sweep = "bin/peers/evenstep-wayland --scene sweep --hud=false --fullscreen"
	return contest{"film", `Filmed animation error at "` + hz + ` Hz"`, []side{
		filmed("Evenstep", sweep),
		filmed("Evenstep, --interpolation off", sweep+" --interpolation off"),
		filmed("LÖVE, textbook", "SDL_VIDEODRIVER=wayland love tools/peers/love textbook"),
		filmed("Ebitengine", "Xwayland -displayfd 3 3>$XDG_RUNTIME_DIR/x >/dev/null & sleep 1; DISPLAY=:$(cat $XDG_RUNTIME_DIR/x) bin/peers/ebiten -sweep -for 9s"),
	}}
}
