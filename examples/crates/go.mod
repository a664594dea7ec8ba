module github.com/evenstep/evenstep/examples/crates

go 1.26.0

require (
	github.com/go-gl/mathgl v1.0.0
	github.com/evenstep/evenstep v0.0.0
)

require github.com/rivo/uniseg v0.4.7 // indirect

require (
	github.com/ByteArena/box2d v1.0.2
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71 // indirect
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/evenstep/evenstep => ../..
