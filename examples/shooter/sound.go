package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/evenstep/evenstep/examples/shooter/game"
)

const sampleRate = 44100

// sounds has a player for each event that is heard. It is empty if there is no sound card.
type sounds map[game.Event]*oto.Player

func openSounds() sounds {
	card, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 1, Format: oto.FormatSignedInt16LE, BufferSize: 30 * time.Millisecond,
	})
	if err == nil {
		<-ready
		err = card.Err()
	}
	if err != nil {
		log.Print("playing without sound: ", err)
		return nil
	}
	return sounds{
		game.Fired:  card.NewPlayer(chirp(900, 400, 0.06, 0.1)),
		game.Hit:    card.NewPlayer(chirp(300, 500, 0.04, 0.3)),
		game.Killed: card.NewPlayer(chirp(220, 50, 0.3, 0.7)),
		game.Hurt:   card.NewPlayer(chirp(140, 70, 0.35, 0.2)),
	}
}

func (s sounds) play(e game.Event) {
	if player := s[e]; player != nil {
		if _, err := player.Seek(0, io.SeekStart); err == nil {
			player.Play()
		}
	}
}

// chirp is a tone that slides between two pitches, in Hz, and dies away. noise is its share of hiss.
func chirp(from, to, seconds, noise float64) io.Reader {
	const loudness = 0.15 * math.MaxInt16
	var samples []byte
	phase := 0.0
	for done := 0.0; done < 1; done += 1 / (seconds * sampleRate) {
		phase += 2 * math.Pi * (from + (to-from)*done) / sampleRate
		wave := (1-noise)*math.Sin(phase) + noise*(2*rand.Float64()-1)
		samples = binary.LittleEndian.AppendUint16(samples, uint16(int16(loudness*(1-done)*wave)))
	}
	return bytes.NewReader(samples)
}
