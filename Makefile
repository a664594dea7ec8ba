# make run | test | bench | bench-pacing | bench-peers | lint | check-api | animation | dist | clean. ARGS passes flags.

BACKEND ?= $(if $(WAYLAND_DISPLAY),wayland,x11)
GOOS ?= $(shell go env GOOS)
GOARCH ?= $(shell go env GOARCH)
APP = bin/evenstep$(if $(filter windows,$(GOOS)),.exe)
# Only Linux has a choice of back end.
PLATFORM = $(GOOS)-$(GOARCH)$(if $(filter linux,$(GOOS)),-$(BACKEND))
HEADLESS := $(if $(DISPLAY)$(WAYLAND_DISPLAY),,$(filter Linux,$(shell uname)))
COMMIT := $(shell git rev-parse --short HEAD 2>/dev/null)
BUILD = go build -ldflags '-X github.com/evenstep/evenstep/internal/cli.commit=$(COMMIT)'
LINT := $(CURDIR)/bin/golangci-lint
APIDIFF := $(CURDIR)/bin/apidiff
MODULES := . examples/crates examples/shooter tools/camera tools/testscreen tools/peers/compare tools/peers/ebiten

.PHONY: run build test bench bench-pacing bench-peers lint check-api animation dist clean

# With no display, a run needs an end and a picture.
ENDING = $(if $(findstring --duration,$(ARGS)),,--duration 3s)
PICTURE = $(if $(findstring --screenshot,$(ARGS)),,--screenshot bin/screenshot.png)

run: build
ifeq ($(HEADLESS),)
	@$(APP) $(ARGS)
else
	@tools/setup xvfb
	@echo "There is no display, so this runs on a virtual one." >&2
	@xvfb-run -a -s '-screen 0 1920x1080x24' $(APP) run $(ENDING) $(PICTURE) $(ARGS)
	@$(if $(PICTURE),echo "The screenshot is bin/screenshot.png" >&2)
endif

build:
	@tools/setup $(BACKEND)
	@echo "Building for $(PLATFORM); the first time takes a minute." >&2
	@$(BUILD) $(if $(filter %-wayland,$(PLATFORM)),-tags wayland) -o $(APP) .

# Every test. For a quick check that needs no display, run go test -short ./... instead.
# The window tests need the cores to themselves, and build programs that the cache does not see.
test:
	@tools/setup x11 wayland xvfb sway sound test rig
	@mkdir -p bin && : >bin/stalls.log
	STALL_LOG=$(CURDIR)/bin/stalls.log go test -count 1 -p 1 -timeout 30m ./...
	@cat bin/stalls.log
	@# Under another name, Mesa's software renderer gets the shaders that a GPU gets.
	$(if $(filter linux,$(GOOS)),force_gl_renderer='not llvmpipe' go test -count 1 -skip PresentationTimes ./gfx)
	go test -C examples/shooter -count 1 ./...
	@tools/left-out

bench:
ifeq ($(HEADLESS),)
	@$(MAKE) -s build
	@$(APP) bench $(ARGS)
else
	@$(MAKE) -s build BACKEND=wayland
	@tools/setup sway
	@echo "There is no display, so this measures three virtual monitors." >&2
	@tools/with-monitors 60,144,240 $(APP) bench $(ARGS)
endif

bench-pacing:
	go test -run none -bench . -benchtime 1x ./tools/pacecheck

bench-peers:
	@tools/setup x11 wayland xvfb sway peers
	$(BUILD) -o bin/peers/evenstep-x11 .
	$(BUILD) -tags wayland -o bin/peers/evenstep-wayland .
	go test -c -o bin/peers/scene.test ./internal/scene
	go test -c -o bin/peers/entities.test ./entities
	go build -o bin/peers/sprites-x11 ./tools/peers/sprites
	go build -tags wayland -o bin/peers/sprites-wayland ./tools/peers/sprites
	go build -tags wayland -o bin/peers/spikes ./tools/peers/spikes
	go build -C tools/camera -o ../../bin/peers/camera .
	go build -C tools/testscreen -o ../../bin/peers/testscreen .
	go build -C tools/peers/ebiten -o ../../../bin/peers/ebiten .
	go build -C tools/peers/compare -o ../../../bin/peers/compare .
	cc -O2 tools/peers/chipmunk/pile.c -lchipmunk -lm -o bin/peers/chipmunk
	c++ -O2 tools/peers/box2d/worlds.cpp -lbox2d -o bin/peers/box2d
	env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 1280x720x24' bin/peers/compare $(ARGS)

$(LINT):
	GOBIN=$(dir $(LINT)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

lint: $(LINT)
	@tools/setup x11 wayland sound
	! gofmt -l . | grep .
	go vet -tags wayland ./gfx/...
	$(LINT) run --build-tags wayland ./gfx/...
	for module in $(MODULES); do (cd $$module && go vet ./... && $(LINT) run) || exit; done
	go build -o bin/typecheck ./tools/typecheck
	for module in . examples/shooter; do (cd $$module && GOOS=darwin $(CURDIR)/bin/typecheck) || exit; done

$(APIDIFF):
	GOBIN=$(dir $(APIDIFF)) go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5

check-api: $(APIDIFF)
	@tools/setup x11
	@tools/check-api $(APIDIFF)

# The picture at the top of the README.
animation:
	@tools/setup x11 $(if $(HEADLESS),xvfb)
	$(if $(HEADLESS),xvfb-run -a) go run ./tools/animation docs/images/judder.gif

# An archive that needs nothing beside it. On Linux it has both builds, and a launcher that picks one.
dist: NAME = evenstep-$(GOOS)-$(GOARCH)
dist:
	rm -rf dist/$(NAME) dist/$(NAME)-*
ifeq ($(GOOS),linux)
	@tools/setup x11 wayland
	$(BUILD) -o dist/$(NAME)/evenstep-x11 .
	$(BUILD) -tags wayland -o dist/$(NAME)/evenstep-wayland .
	CGO_ENABLED=0 go build -o dist/$(NAME)/evenstep ./tools/launcher
else
	@tools/setup x11
	$(BUILD) -o dist/$(NAME)/$(notdir $(APP)) .
endif
	cp -r README.md LICENSE docs dist/$(NAME)
	tar -C dist -czf dist/$(NAME).tar.gz $(NAME)

clean:
	rm -rf bin dist
