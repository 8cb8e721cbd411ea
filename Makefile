# The window needs a C compiler, OpenGL, X11 and ALSA headers on Linux. The command line needs only Go.
LIBRARIES := gl x11 xcursor xrandr xinerama xi xxf86vm alsa
DEBIAN    := gcc pkg-config libgl1-mesa-dev xorg-dev libasound2-dev
FEDORA    := gcc pkgconf mesa-libGL-devel libX11-devel libXcursor-devel libXrandr-devel libXinerama-devel libXi-devel libXxf86vm-devel alsa-lib-devel
ARCH      := gcc pkgconf libglvnd libx11 libxcursor libxrandr libxinerama libxi libxxf86vm alsa-lib
SUDO      := $(if $(filter 0,$(shell id -u)),,sudo)
LINUX     := $(filter Linux,$(shell uname -s))
LINTER    := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
DEMO      := demo-project

export RAPID_SEED ?= 1

.PHONY: build cli setup demo test lint bench dist

build: setup cli
	go build -o bin/ ./cmd/plotsphere

cli:
	CGO_ENABLED=0 go build -o bin/ ./cmd/plotsphere-cli

setup:
ifdef LINUX
	@if command -v gcc >/dev/null && pkg-config --exists $(LIBRARIES) 2>/dev/null; then :; \
	elif command -v apt-get >/dev/null; then \
		echo "Installing $(DEBIAN)"; \
		$(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $(DEBIAN) libc6-dev; \
	elif command -v pacman >/dev/null; then echo "Install the missing libraries first: sudo pacman -S --needed $(ARCH)"; exit 1; \
	else echo "Install the missing libraries first: sudo dnf install $(FEDORA)"; exit 1; fi
endif

demo: build
	@test -e $(DEMO)/project.json || bin/plotsphere-cli demo $(DEMO)
	@if [ -z "$(LINUX)" ] || [ -n "$$DISPLAY" ]; then bin/plotsphere $(DEMO); \
	else echo "There is no display, so the demo is written as a picture."; bin/plotsphere-cli compare $(DEMO) -o "$(CURDIR)/$(DEMO).png"; fi

# The ci tag gives Fyne its test driver, which needs no display.
test: build
	go vet ./...
	go test -tags ci ./...

lint:
	go run $(LINTER) run ./...

# BENCH picks a part, such as Window, or a row, such as Window/drag.
bench:
	@.ci/bench $(BENCH)

dist: build
	SUDO=$(SUDO) .ci/dist
