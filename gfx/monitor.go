package gfx

import (
	"fmt"
	"image"
	"runtime"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Monitor describes a monitor at the time of asking.
type Monitor struct {
	Number      int         // from 1, the primary first; it can change when one is unplugged
	Name        string      // need not be unique
	Position    image.Point // on the desktop; (0, 0) on Wayland
	Millimetres image.Point // its physical size, if the monitor reports one
	Scale       float64     // the HiDPI factor
	Mode        Mode
	Modes       []Mode
}

// Mode is a video mode.
type Mode struct {
	Width, Height int
	Refresh       int // the refresh rate in whole Hz, or 0; the true rate is loop.Stats.Refresh
}

// Monitors lists the monitors, with or without a window open.
func Monitors() ([]Monitor, error) {
	if !windowOpen {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		if err := connect(); err != nil {
			return nil, err
		}
	}
	var list []Monitor
	for i, m := range glfw.GetMonitors() {
		scale, _ := m.GetContentScale()
		monitor := Monitor{
			Number: i + 1, Name: m.GetName(), Position: image.Pt(m.GetPos()),
			Millimetres: image.Pt(m.GetPhysicalSize()), Scale: float64(scale), Mode: modeOf(m.GetVideoMode()),
		}
		for _, mode := range m.GetVideoModes() {
			if !slices.Contains(monitor.Modes, modeOf(mode)) {
				monitor.Modes = append(monitor.Modes, modeOf(mode))
			}
		}
		list = append(list, monitor)
	}
	return list, nil
}

func modeOf(mode *glfw.VidMode) Mode {
	if mode == nil {
		return Mode{}
	}
	return Mode{mode.Width, mode.Height, mode.RefreshRate}
}

// findMonitor's result must not be kept: GLFW frees it on unplugging.
func findMonitor(number int) (*glfw.Monitor, error) {
	all := glfw.GetMonitors()
	if number < 1 || number > len(all) {
		return nil, fmt.Errorf("there is no monitor %d: %d are connected", number, len(all))
	}
	return all[number-1], nil
}

func area(m *glfw.Monitor) image.Rectangle {
	mode := modeOf(m.GetVideoMode())
	return image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(m.GetPos()))
}
