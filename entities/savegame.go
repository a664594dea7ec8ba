package entities

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/savefile"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/touch"
)

// MaxSnapshotSize is the most bytes that a marshalled snapshot may have.
const MaxSnapshotSize = savefile.MaxSize

// MarshalBinary returns the snapshot as a save game, which every later release can read.
// Loaded on any machine, it steps to the same hashes as the world that was saved.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	w := &s.state
	f := savefile.File{
		World: savefile.World{
			Gravity: w.gravity, Size: w.solids.Size, Delta: w.solids.Delta,
			LastSerial: s.lastSerial, GhostBalls: w.ghostBalls, Inelastic: w.inelastic,
		},
		Free: w.free, Touches: storedTouches(w.touches.List), Dormant: storedTouches(w.dormant),
	}
	for _, s := range w.slots {
		f.Slots = append(f.Slots, savefile.Slot{Serial: s.serial, Tag: int64(s.tag), Generation: s.generation, Layer: s.filter.Layer, Mask: s.filter.Mask})
	}
	for i, core := range w.balls.core {
		detail := &w.balls.detail[i]
		f.Balls = append(f.Balls, savefile.Ball{
			Slot: detail.slot, Previous: geom.From(w.balls.previous[i]), Position: geom.From(w.balls.position[i]), Velocity: core.velocity,
			Radius: w.balls.radius[i], Bounce: detail.bounce, Mass: core.mass, Friction: detail.friction,
			Angle: detail.angle, Turned: detail.turned, Spin: detail.spin, Calm: detail.calm, Jams: detail.jams,
			Asleep: core.course == asleep, Grounded: core.grounded, Squeezed: core.squeezed, Bullet: core.bullet, Spins: core.spins,
		})
	}
	for _, s := range w.solids.All[w.solids.Walls:] {
		f.Solids = append(f.Solids, savefile.Solid{
			Slot: s.Slot, Kind: uint8(s.Kind), Previous: s.Previous, Position: s.Position, Velocity: s.Velocity, Travel: s.Travel,
			Half: s.Shape.Half, Radius: s.Shape.Radius, OneWay: s.OneWay, Sensor: s.Sensor,
			From: s.Arm.From, To: s.Arm.To, Angle: s.Arm.Angle, Spin: s.Arm.Spin, Turn: s.Turn, Kick: s.Arm.Kick,
			Mass: s.Walker.Mass, StepHeight: s.Walker.StepHeight, SlopeCosine: s.Walker.SlopeCosine, Drift: s.Walker.Drift,
			KeepsLiftSpeed: s.Walker.KeepsLiftSpeed, Asleep: s.Walker.Asleep, Grounded: s.Walker.Grounded, Squeezed: s.Walker.Squeezed,
		})
	}
	return f.Encode()
}

// UnmarshalBinary reads a save game, for [World.Restore]. One that is damaged, of a later format
// or longer than [MaxSnapshotSize] is an error that says so, and leaves the snapshot as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	f, err := savefile.Decode(data)
	if err != nil {
		return err
	}
	w := state{gravity: f.World.Gravity, ghostBalls: f.World.GhostBalls, inelastic: f.World.Inelastic, free: f.Free}
	w.touches.List, w.dormant = loadedTouches(f.Touches), loadedTouches(f.Dormant)
	if w.solids.Delta = f.World.Delta; f.World.Size != (geom.Vec{}) {
		w.solids.Enclose(f.World.Size)
	}
	for _, s := range f.Slots {
		w.slots = append(w.slots, slot{serial: s.Serial, tag: int(s.Tag), generation: s.Generation, filter: solid.Filter{Layer: s.Layer, Mask: s.Mask}})
	}
	for i := range f.Balls {
		w.loadBall(&f.Balls[i])
	}
	for i := range f.Solids {
		w.loadSolid(&f.Solids[i])
	}
	*s = Snapshot{state: w, lastSerial: f.World.LastSerial}
	return nil
}

func (s *state) loadBall(b *savefile.Ball) {
	i, slot := len(s.balls.core), &s.slots[b.Slot]
	core := ballCore{
		velocity: b.Velocity, mass: b.Mass, inelastic: b.Bounce < 1, grounded: b.Grounded,
		squeezed: b.Squeezed, bullet: b.Bullet, spins: b.Spins, filtered: slot.filter != defaultFilter,
	}
	s.balls.add(b.Position.Public(), b.Radius, core, ballDetail{
		angle: b.Angle, turned: b.Turned, spin: b.Spin, friction: b.Friction, bounce: b.Bounce, slot: b.Slot, calm: b.Calm, jams: b.Jams,
	})
	if slot.index = int32(i); b.Asleep {
		s.balls.core[i].course = asleep
	} else {
		s.balls.previous[i] = b.Previous.Public()
	}
}

func (s *state) loadSolid(stored *savefile.Solid) {
	slot := &s.slots[stored.Slot]
	loaded := solid.Solid{
		Slot: stored.Slot, Kind: solid.Kind(stored.Kind), Filter: slot.filter, OneWay: stored.OneWay, Sensor: stored.Sensor,
		Previous: stored.Previous, Position: stored.Position, Velocity: stored.Velocity, Travel: stored.Travel,
		Shape: geom.Shape{Half: stored.Half, Radius: stored.Radius},
		Arm:   solid.Arm{From: stored.From, To: stored.To, Spin: stored.Spin, Kick: stored.Kick},
		Walker: solid.Walker{
			Mass: stored.Mass, StepHeight: stored.StepHeight, SlopeCosine: stored.SlopeCosine, Drift: stored.Drift,
			KeepsLiftSpeed: stored.KeepsLiftSpeed, Asleep: stored.Asleep, Grounded: stored.Grounded, Squeezed: stored.Squeezed,
		},
	}
	if loaded.Kind == solid.Capsule {
		loaded.SetAngle(stored.Angle)
		loaded.Turn = stored.Turn
	}
	slot.index = ^int32(len(s.solids.All))
	s.solids.Add(loaded)
}

func storedTouches(list []touch.Touch) (stored []savefile.Touch) {
	for _, t := range list {
		if !t.Void {
			stored = append(stored, savefile.Touch{
				SlotA: t.A.Slot, SlotB: t.B.Slot, SerialA: t.A.Serial, SerialB: t.B.Serial,
				Point: t.Point, Normal: t.Normal, Force: t.Force, Friction: t.Friction,
			})
		}
	}
	return stored
}

func loadedTouches(stored []savefile.Touch) (list []touch.Touch) {
	for _, t := range stored {
		list = append(list, touch.Touch{
			A: touch.Ref{Serial: t.SerialA, Slot: t.SlotA}, B: touch.Ref{Serial: t.SerialB, Slot: t.SlotB},
			Point: t.Point, Normal: t.Normal, Force: t.Force, Friction: t.Friction,
		})
	}
	return list
}
