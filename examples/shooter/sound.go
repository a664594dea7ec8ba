package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/evenstep/evenstep/examples/shooter/game"
)

const (
	sampleRate, channels = 44100, 2
	loudness             = 0.15 * math.MaxInt16
	musicVolume          = 0.3
)

// sounds has the music, and a player for each event that is heard. It is empty if there is no sound card.
type sounds struct {
	music   *oto.Player
	effects map[game.Event]*oto.Player
}

// bufferSize is short, so that a shot is heard at once. On macOS oto needs its default, which is 140 ms in stereo.
func bufferSize(system string) time.Duration {
	if system == "darwin" {
		return 0
	}
	return 30 * time.Millisecond
}

func openSounds() sounds {
	card, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: channels, Format: oto.FormatSignedInt16LE, BufferSize: bufferSize(runtime.GOOS),
	})
	if err == nil {
		<-ready
		err = card.Err()
	}
	if err != nil {
		log.Print("playing without sound: ", err)
		return sounds{}
	}
	music := card.NewPlayer(&tune{})
	music.SetVolume(musicVolume)
	return sounds{music, map[game.Event]*oto.Player{
		game.Fired:  card.NewPlayer(chirp(900, 400, 0.06, 0.1)),
		game.Hit:    card.NewPlayer(chirp(300, 500, 0.04, 0.3)),
		game.Killed: card.NewPlayer(chirp(220, 50, 0.3, 0.7)),
		game.Hurt:   card.NewPlayer(chirp(140, 70, 0.35, 0.2)),
	}}
}

func (s sounds) play(e game.Event) {
	if player := s.effects[e]; player != nil {
		if _, err := player.Seek(0, io.SeekStart); err == nil {
			player.Play()
		}
	}
}

func (s sounds) setMusic(on bool) {
	switch {
	case s.music == nil:
	case on:
		s.music.Play()
	default:
		s.music.Pause()
	}
}

// tune is a slow arpeggio in A minor that never ends.
type tune struct {
	next int
	note *bytes.Reader
}

var notes = [...]float64{220, 261.63, 329.63, 392, 174.61, 261.63, 329.63, 246.94} // Hz

func (t *tune) Read(samples []byte) (int, error) {
	if t.note == nil || t.note.Len() == 0 {
		pitch := notes[t.next%len(notes)]
		t.next, t.note = t.next+1, chirp(pitch, pitch, 0.9, 0)
	}
	return t.note.Read(samples)
}

// chirp is a tone that slides between two pitches, in Hz, and dies away. noise is its share of hiss.
func chirp(from, to, seconds, noise float64) *bytes.Reader {
	var samples []byte
	phase := 0.0
	for done := 0.0; done < 1; done += 1 / (seconds * sampleRate) {
		phase += 2 * math.Pi * (from + (to-from)*done) / sampleRate
		wave := (1-noise)*math.Sin(phase) + noise*(2*rand.Float64()-1)
		for range channels {
			samples = binary.LittleEndian.AppendUint16(samples, uint16(int16(loudness*(1-done)*wave)))
		}
	}
	return bytes.NewReader(samples)
}
