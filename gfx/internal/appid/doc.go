// Package appid gives a window the id by which a Linux desktop finds its .desktop file, and so its name and icon.
package appid
