// Package sleep is each platform's finest way to sleep.
package sleep
