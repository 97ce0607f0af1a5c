// Package store holds the bytes that gavel reads, caches and saves.
//
// A Blob is content that can be read again and again, from memory or from a
// file, and a Spool turns a stream into one. A Digest is the hash of some content.
//
// A Cache keeps the results of work, such as builds, in a folder that several
// processes may share. KeyOf makes the key of a result from a description of
// the work. An entry that is found damaged counts as missing, so it is made again.
//
// CreateFile, ReplaceFile and WriteAll write the user's own files, so that none
// is ever left half written. Lock keeps two processes from changing one at once.
package store
