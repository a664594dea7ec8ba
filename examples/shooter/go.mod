module github.com/evenstep/evenstep/examples/shooter

go 1.26.0

require (
	github.com/ebitengine/oto/v3 v3.4.0
	github.com/go-gl/mathgl v1.0.0
	github.com/evenstep/evenstep v0.0.0
	golang.org/x/image v0.48.0
)

require (
	github.com/ebitengine/purego v0.11.2 // indirect
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71 // indirect
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587 // indirect
	github.com/rivo/uniseg v0.4.7 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/evenstep/evenstep => ../..
