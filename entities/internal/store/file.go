package store

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/savefile"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// File returns the bodies in their stored form. The contacts are left to the caller.
func (s *Store) File() *savefile.File {
	f := &savefile.File{World: savefile.World{
		Gravity: s.Gravity, Size: s.Solids.Size, Delta: s.Solids.Delta,
		LastSerial: s.lastSerial, GhostBalls: s.GhostBalls,
	}, Impulses: storedImpulses(s.Impulses.Current.List), DormantImpulses: storedImpulses(s.Impulses.Dormant), Arrivals: s.arrivals.List()}
	for _, slot := range s.slots.Rows {
		f.Slots = append(f.Slots, savefile.Slot{
			Serial: slot.Serial, Tag: int64(slot.Tag), Generation: slot.Generation, Layer: slot.Filter.Layer, Mask: slot.Filter.Mask,
		})
	}
	for _, slot := range s.free.Rows {
		f.Free = append(f.Free, int32(slot))
	}
	for i := range s.Balls.Core {
		f.Balls = append(f.Balls, s.Balls.stored(i))
	}
	for i := s.Solids.Walls; i < len(s.Solids.All()); i++ {
		f.Solids = append(f.Solids, storedSolid(s.Solids.At(int32(i))))
	}
	return f
}

// Load returns a store with a checked file's bodies.
func Load(f *savefile.File) *Store {
	s := &Store{Settings: Settings{Gravity: f.World.Gravity, GhostBalls: f.World.GhostBalls}}
	s.Solids.Delta = f.World.Delta
	if f.World.Size != (geom.Vec{}) {
		s.Solids.Enclose(f.World.Size)
	}
	for _, slot := range f.Slots {
		s.slots.Push(Slot{Serial: slot.Serial, Tag: int(slot.Tag), Generation: slot.Generation, Filter: solid.Filter{Layer: slot.Layer, Mask: slot.Mask}})
	}
	for _, slot := range f.Free {
		s.free.Push(freeSlot(slot))
	}
	for i := range f.Balls {
		s.loadBall(&f.Balls[i])
	}
	for i := range f.Solids {
		s.loadSolid(&f.Solids[i])
	}
	for _, slot := range f.Arrivals {
		s.arrivals.Add(slot)
	}
	s.Balls.forgetIslands()
	s.Impulses.Restore(&pair.Saved[Impulse]{Current: loadedImpulses(f.Impulses), Dormant: loadedImpulses(f.DormantImpulses)})
	return s
}

func storedImpulses(list []pair.Entry[Impulse]) (stored []savefile.Impulse) {
	for _, e := range list {
		stored = append(stored, savefile.Impulse{Pair: savefile.PairOf(e.A, e.B), Force: e.Value.Force, Friction: e.Value.Friction})
	}
	return stored
}

func loadedImpulses(stored []savefile.Impulse) (list []pair.Entry[Impulse]) {
	for _, s := range stored {
		a, b := s.Refs()
		list = append(list, pair.Entry[Impulse]{A: a, B: b, Value: Impulse{s.Force, s.Friction}})
	}
	return list
}

func (b *Balls) stored(i int) savefile.Ball {
	core, detail := &b.Core[i], &b.Detail[i]
	return savefile.Ball{
		Slot: detail.Slot, Previous: geom.From(b.Previous[i]), Position: geom.From(b.Position[i]), Velocity: core.Velocity,
		Radius: b.Radius[i], Bounce: detail.Restitution, Mass: core.Mass, Friction: detail.Friction,
		Angle: detail.Angle, Turned: detail.Turned, Spin: detail.Spin, Calm: detail.CalmSteps, Jams: detail.Jams,
		Asleep: core.Asleep, Grounded: core.Grounded, Squeezed: core.Squeezed, Bullet: detail.Bullet, Spins: core.Spins,
	}
}

func (s *Store) loadBall(b *savefile.Ball) {
	i, slot := int32(s.Balls.Len()), s.slots.Edit(b.Slot)
	slot.Index = i
	s.Balls.add(b.Position.Public(), b.Radius, BallCore{
		Velocity: b.Velocity, Mass: b.Mass, Asleep: b.Asleep, Grounded: b.Grounded, Squeezed: b.Squeezed,
		Spins: b.Spins, Filtered: slot.Filter != solid.DefaultFilter, Inelastic: b.Bounce < 1,
	}, BallDetail{
		Angle: b.Angle, Turned: b.Turned, Spin: b.Spin, Friction: b.Friction, Restitution: b.Bounce,
		Slot: b.Slot, CalmSteps: b.Calm, Jams: b.Jams, Bullet: b.Bullet,
	})
	if !b.Asleep {
		s.Balls.Previous[i] = b.Previous.Public()
	}
}

func storedSolid(s *solid.Solid) savefile.Solid {
	w := &s.Walker
	return savefile.Solid{
		Slot: s.Slot, Kind: uint8(s.Kind), Previous: s.Previous, Position: s.Position, Velocity: s.Velocity, Travel: s.Travel,
		Half: s.Shape.Half, Radius: s.Shape.Radius, OneWay: s.OneWay, Sensor: s.Sensor,
		From: s.Arm.From, To: s.Arm.To, Angle: s.Arm.Angle, Spin: s.Arm.Spin, Turn: s.Turn, Kick: s.Arm.Kick,
		Mass: w.Mass, StepHeight: w.StepHeight, SlopeCosine: w.SlopeCosine, Drift: w.Drift,
		KeepsLiftSpeed: w.KeepsLiftSpeed, Asleep: w.Asleep, Grounded: w.Grounded, Squeezed: w.Squeezed,
	}
}

func (s *Store) loadSolid(stored *savefile.Solid) {
	slot := s.slots.Edit(stored.Slot)
	loaded := solid.Solid{
		Slot: stored.Slot, Kind: solid.Kind(stored.Kind), Filter: slot.Filter, OneWay: stored.OneWay, Sensor: stored.Sensor,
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
	slot.Index = ^int32(len(s.Solids.All()))
	s.Solids.Add(loaded)
}
