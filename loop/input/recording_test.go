package input

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
)

var sampleSteps = [][]Event{
	{Press(KeyD), Move(CursorX, 12.5)},
	{},
	{Release(KeyD), Press(PadA.OnPad(1)), Move(PadLeftY, -1.0/3)},
}

func sample(t *testing.T) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/v1.rec")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func checkSteps(t *testing.T, r *Recording) {
	t.Helper()
	for i := range r.Steps() {
		events, hash := r.Step(i + 1)
		if !slices.Equal(events, sampleSteps[i]) || hash != uint64(0xabc0+i) {
			t.Errorf("step %d: %v, %x", i+1, events, hash)
		}
	}
}

func TestRecorderWritesFormat1(t *testing.T) {
	var file bytes.Buffer
	r, err := NewRecorder(&file, Header{Rate: 59.94, Settings: map[string]string{"level": "2"}})
	for i := 0; err == nil && i < len(sampleSteps); i++ {
		err = r.Step(sampleSteps[i], uint64(0xabc0+i))
	}
	if err != nil || r.Close() != nil || !bytes.Equal(file.Bytes(), sample(t)) {
		t.Errorf("%v\n%s", err, &file)
	}
}

func TestFormat1OpensHoweverItWasSaved(t *testing.T) {
	clean := string(sample(t))
	for _, file := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean), clean + "\n\n"} {
		r, err := ReadRecording(strings.NewReader(file))
		if err != nil || r.Cut || r.Steps() != 3 || r.Rate != 59.94 || r.Settings["level"] != "2" {
			t.Fatalf("%+v, %v from %q", r, err, file)
		}
		checkSteps(t, r)
	}
}

func TestRecordingThatStartsLateHasFormat2(t *testing.T) {
	var last State
	for _, e := range []Event{Press(KeyW), Move(CursorY, 7), Move(Wheel, 1), Type('w')} {
		last.Apply(e)
	}
	events := []Event{Type('é'), Repeat(KeyW), Move(MotionX, -3)}
	var file bytes.Buffer
	recorder, err := NewRecorder(&file, Header{Rate: 60, Start: StartAfter(90, last)})
	if err != nil || recorder.Step(events, 0xabc0) != nil || recorder.Close() != nil {
		t.Fatal(err)
	}
	kept, err := os.ReadFile("testdata/v2.rec")
	if err != nil || !bytes.Equal(file.Bytes(), kept) {
		t.Fatalf("%v\n%s", err, &file)
	}
	r, err := ReadRecording(bytes.NewReader(kept))
	if err != nil {
		t.Fatal(err)
	}
	last.Next()
	got, _ := r.Step(1)
	if r.Start.Tick != 90 || r.Start.State() != last || !slices.Equal(got, events) {
		t.Errorf("%+v, %v", r.Start, got)
	}
}

func TestStartThatIsNoTickIsRefused(t *testing.T) {
	var file bytes.Buffer
	if _, err := NewRecorder(&file, Header{Rate: 60, Start: &Start{Tick: -1}}); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadRecording(&file); err == nil || !strings.Contains(err.Error(), "tick -1") {
		t.Error(err)
	}
}

func TestCutRecordingPlaysUpToTheCut(t *testing.T) {
	file := sample(t)
	for length := range len(file) - 1 {
		whole := bytes.Count(file[:length+1], []byte("\n")) - 2
		r, err := ReadRecording(bytes.NewReader(file[:length]))
		if whole < 0 {
			if err == nil {
				t.Errorf("%d bytes hold no settings, yet were accepted", length)
			}
			continue
		}
		if err != nil || !r.Cut || r.Steps() != int64(whole) {
			t.Fatalf("%d bytes: %+v, %v; want %d steps", length, r, err, whole)
		}
		checkSteps(t, r)
	}
}

func TestDamageIsRefused(t *testing.T) {
	for i := range sample(t) {
		file := sample(t)
		file[i] ^= 4
		if _, err := ReadRecording(bytes.NewReader(file)); err == nil {
			t.Errorf("a change to byte %d went unnoticed", i)
		}
	}
	lines := strings.SplitAfter(string(sample(t)), "\n")
	for file, want := range map[string]string{
		strings.Join(slices.Delete(lines, 3, 4), ""): "line 4",
		"evenstep-recording 3\n":                     "format 3",
		"evenstep-recording 1\r{}\r":                 "bare CR",
		"\x89PNG":                                    "not a recording",
	} {
		_, err := ReadRecording(strings.NewReader(file))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzRecording also mends the checksums, so that damage gets past them to the parser.
func FuzzRecording(f *testing.F) {
	file, err := os.ReadFile("testdata/v1.rec")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(file)
	f.Add([]byte("evenstep-recording 1\n{\"rate\":60,\"physics\":2}\n1 +65535 -0 255=NaN 1=Inf\nend"))
	f.Fuzz(func(t *testing.T, file []byte) {
		var mended bytes.Buffer
		first, rest, _ := bytes.Cut(file, []byte("\n"))
		mended.Write(append(slices.Clone(first), '\n'))
		recorder := Recorder{out: &mended}
		for line := range bytes.Lines(rest) {
			line, _, _ = bytes.Cut(bytes.TrimSpace(line), []byte(" *"))
			_ = recorder.write(slices.Clone(line))
		}
		for _, file := range [][]byte{file, mended.Bytes()} {
			r, err := ReadRecording(bytes.NewReader(file))
			if (r == nil) == (err == nil) {
				t.Fatal(r, err)
			}
			var state State
			for tick := int64(1); err == nil && tick <= r.Steps(); tick++ {
				events, _ := r.Step(tick)
				for _, e := range events {
					state.Apply(e)
				}
			}
		}
	})
}
