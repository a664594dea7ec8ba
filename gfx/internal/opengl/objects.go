// Package opengl wraps the GL calls that every part of the renderer needs.
package opengl

import "github.com/go-gl/gl/v4.1-core/gl"

// Generate makes one object with a function such as gl.GenBuffers.
func Generate(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}

// Delete frees one object with a function such as gl.DeleteBuffers.
func Delete(del func(int32, *uint32), name uint32) { del(1, &name) }

// NewVertexArray leaves the array and its buffer bound.
func NewVertexArray() (array, buffer uint32) {
	array, buffer = Generate(gl.GenVertexArrays), Generate(gl.GenBuffers)
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	return array, buffer
}

// Attribute describes an input of a vertex shader. Bytes reach it as 0 to 1.
func Attribute(location uint32, count int32, kind uint32, stride, offset uintptr) {
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, count, kind, kind != gl.FLOAT, int32(stride), offset)
}

// NewFramebuffer makes a framebuffer that draws into a texture, clears it, and leaves it bound.
func NewFramebuffer(texture uint32) uint32 {
	framebuffer := Generate(gl.GenFramebuffers)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0)
	gl.Disable(gl.SCISSOR_TEST)
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	return framebuffer
}

// ResetState sets the state that all drawing relies on, and that only a game's own GL calls change.
func ResetState() {
	gl.Enable(gl.BLEND)
	gl.BlendEquation(gl.FUNC_ADD)
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.STENCIL_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.DepthMask(true)
	gl.ColorMask(true, true, true, true)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.ActiveTexture(gl.TEXTURE0)
}
