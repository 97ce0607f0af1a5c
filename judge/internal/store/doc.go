// Package store keeps content.
//
// A Blob is content that can be read again and again, from memory or from a
// file, and a Spool turns a stream into one. A Digest identifies content, and
// KeyOf gives the Digest of a piece of work. A Cache keeps the result of the
// work under that key, in a folder that processes share, and checks it at each
// use. CreateFile, ReplaceFile and Lock change the user's own files safely.
package store
