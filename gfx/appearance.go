package gfx

import (
	"fmt"
	"image"
	"strings"

	"github.com/evenstep/evenstep/gfx/internal/connection"
)

const (
	// maxTitle is in bytes. A Wayland message of over 4,096 ends the connection.
	maxTitle = 1024
	// maxIconSide keeps an icon within one X11 request.
	maxIconSide = 1024
	// maxAppID is the longest name that a .desktop file can have.
	maxAppID = 255
)

// SetTitle sets the window's title. It is cut off after 1,024 bytes.
func (w *Window) SetTitle(title string) {
	title = titleOf(title)
	if w.usable() && title != w.placement.title {
		w.placement.title = title
		w.handle.SetTitle(title)
	}
}

// titleOf returns a title that every desktop can take.
func titleOf(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxTitle)], "") }

// SetIcon sets the window's icon, of up to 1,024 pixels a side. Wayland and macOS take none from a
// window, and that is no error: see [Options.AppID], and docs/shipping.md.
func (w *Window) SetIcon(icon image.Image) error {
	if err := w.check(); err != nil {
		return err
	}
	if icon == nil {
		return errNilImage
	}
	size := icon.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxIconSide {
		return fmt.Errorf("the icon is %dx%d; each side must be from 1 to %d", size.X, size.Y, maxIconSide)
	}
	return connection.Guard(func() bool { w.handle.SetIcon([]image.Image{icon}); return true })
}

func checkAppID(id string) error {
	if len(id) > maxAppID || strings.Trim(strings.ToLower(id), "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" {
		return fmt.Errorf("the app id is %q; it must be up to %d ASCII letters, digits, dots, hyphens and underscores, such as org.example.Game", id, maxAppID)
	}
	return nil
}

// WindowSize returns the framebuffer's width and height in pixels. Under HiDPI that is more than was
// given to SetWindowSize. For the size in the units that drawing uses, see [Canvas.Size].
func (w *Window) WindowSize() (width, height int) {
	if !w.usable() {
		return 0, 0
	}
	return w.placement.pixels.X, w.placement.pixels.Y
}

// SetWindowSize asks for a size before HiDPI scaling, as [Options.Width] and Height do, and leaves the canvas's size alone.
// A fullscreen window takes it when fullscreen ends. A maximised one keeps its own, and a tiling desktop may overrule it.
func (w *Window) SetWindowSize(width, height int) error {
	if err := w.check(); err != nil {
		return err
	}
	if err := checkWindowSize(width, height); err != nil {
		return err
	}
	w.placement.resize(image.Pt(width, height))
	return nil
}

func checkWindowSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxWindowSide {
		return fmt.Errorf("the window is %dx%d; each side must be from 1 to %d", width, height, MaxWindowSide)
	}
	return nil
}

// SetWholePixels turns integer scaling on or off. See [Options.WholePixels].
func (w *Window) SetWholePixels(on bool) {
	if w.usable() && on != w.wholePixels {
		w.wholePixels = on
		w.fitCanvas()
	}
}
