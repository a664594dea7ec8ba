package bench

import (
	"os"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/process"

	"github.com/evenstep/evenstep/internal/figures"
)

// load is the seconds that all cores have spent so far. It is zero where the system does not report it.
type load struct{ idle, busy, ours float64 }

func measureLoad() load {
	all, err := cpu.Times(false)
	if err != nil || len(all) == 0 {
		return load{}
	}
	ours, err := (&process.Process{Pid: int32(os.Getpid())}).Times()
	if err != nil {
		return load{}
	}
	t := all[0]
	return load{t.Idle + t.Iowait, t.User + t.Nice + t.System + t.Irq + t.Softirq + t.Steal, ours.User + ours.System}
}

// others returns the percentage of all cores that other programs have taken since.
func (l load) others() figures.Figure {
	now := measureLoad()
	if l == (load{}) || now == (load{}) {
		return figures.Unknown()
	}
	busy := now.busy - l.busy
	return figures.Figure(100 * max(0, busy-(now.ours-l.ours)) / (busy + now.idle - l.idle))
}
