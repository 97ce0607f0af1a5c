// Package casename tells from their names which files are inputs, and which answers go with them.
// It reads no file.
//
// [Pair] tries the rules of rules.go in order, each on the files that the earlier ones left. A rule
// looks for one of the words of words.go in some part of a file's path, and takes the rest of the
// path as the key that an input shares with its answers. To know another spelling, add a word. To
// know another layout, add a rule.
//
// filetypes.go recognises the sources and documents that lie among cases, and unused.go decides
// what becomes of the files that no rule pairs.
package casename
