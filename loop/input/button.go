package input

// Button is a key, a mouse button or a gamepad button. Keys are named for their
// place on a US keyboard, like scancodes, so WASD is the same shape on every layout.
//
// Recordings store these numbers: they never change. A Button prints and marshals as its
// number; [ButtonName] and [ParseButton] convert it to a name and back.
type Button uint16

// The digit row.
const (
	Key0 Button = iota + '0'
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
)

// The letters.
const (
	KeyA Button = iota + 'A'
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
)

// Punctuation.
const (
	KeySpace        Button = ' '
	KeyApostrophe   Button = '\''
	KeyComma        Button = ','
	KeyMinus        Button = '-'
	KeyPeriod       Button = '.'
	KeySlash        Button = '/'
	KeySemicolon    Button = ';'
	KeyEqual        Button = '='
	KeyLeftBracket  Button = '['
	KeyBackslash    Button = '\\'
	KeyRightBracket Button = ']'
	KeyGrave        Button = '`'
)

// Keys that a US keyboard lacks, such as the one beside a short left Shift.
const (
	KeyWorld1 Button = iota + 161
	KeyWorld2
)

// Editing and navigation.
const (
	KeyEscape Button = iota + 256
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
)

// Locks, and the keys beside them.
const (
	KeyCapsLock Button = iota + 280
	KeyScrollLock
	KeyNumLock
	KeyPrintScreen
	KeyPause
)

// Function keys.
const (
	KeyF1 Button = iota + 290
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyF13
	KeyF14
	KeyF15
	KeyF16
	KeyF17
	KeyF18
	KeyF19
	KeyF20
	KeyF21
	KeyF22
	KeyF23
	KeyF24
	KeyF25
)

// The numeric keypad.
const (
	KeyNumpad0 Button = iota + 320
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpadDecimal
	KeyNumpadDivide
	KeyNumpadMultiply
	KeyNumpadSubtract
	KeyNumpadAdd
	KeyNumpadEnter
	KeyNumpadEqual
)

// Modifiers, and the key that opens a context menu.
const (
	KeyLeftShift Button = iota + 340
	KeyLeftControl
	KeyLeftAlt
	KeyLeftSuper
	KeyRightShift
	KeyRightControl
	KeyRightAlt
	KeyRightSuper
	KeyMenu
)

// Mouse buttons. Mouse4 and Mouse5 are usually Back and Forward, under the thumb.
const (
	MouseLeft Button = iota + 352
	MouseRight
	MouseMiddle
	Mouse4
	Mouse5
	Mouse6
	Mouse7
	Mouse8
)

// Buttons of the first gamepad, named as on an Xbox pad. See [Button.OnPad].
const (
	PadA Button = iota + 384
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftStick
	PadRightStick
	PadUp
	PadRight
	PadDown
	PadLeft
)

// Pads is how many gamepads are told apart.
const Pads = 4

const (
	buttonsPerPad = 16
	buttonCount   = PadA + Pads*buttonsPerPad
)

// OnPad returns the same gamepad button on pad n, counted from 0.
func (b Button) OnPad(n int) Button { return b + Button(n*buttonsPerPad) }

// Axis is an input that has a value. Like a Button's, its number never changes.
type Axis uint16

// The mouse.
const (
	CursorX Axis = iota + 1 // in canvas units, whatever the window's size and scale
	CursorY
	Wheel // notches turned away from the user during this step or frame; 1.5 a notch on sway
	// MotionX and MotionY are how far a captured mouse moved during this step or frame, in canvas units.
	MotionX
	MotionY

	// These carry a character, or a key that repeats, as their value. A State's Axis is 0 for them.
	typing
	repeating
)

// relative reports whether the axis is a change during one step or frame, and not a position.
func (a Axis) relative() bool { return a == Wheel || a == MotionX || a == MotionY }

// Axes of the first gamepad. Sticks run from -1 to 1 with y down, triggers from 0 to 1.
const (
	PadLeftX Axis = iota + 8
	PadLeftY
	PadRightX
	PadRightY
	PadLeftTrigger
	PadRightTrigger
)

const (
	axesPerPad = 8
	axisCount  = PadLeftX + Pads*axesPerPad
)

// OnPad returns the same gamepad axis on pad n, counted from 0.
func (a Axis) OnPad(n int) Axis { return a + Axis(n*axesPerPad) }
