// Package text turns bytes into text, and text into what is safe to show.
//
// [Decode] reads a file that a person wrote, such as a roster or a source, in
// any [Encoding]. [Clean] and [NewCleaner] read data, such as a case's input,
// whose bytes must reach a program unchanged unless they are UTF-16. All three
// learn how the bytes were saved from one function, identify.
//
// [Visible], [Truncate] and [Count] prepare text for messages and terminals,
// and [NaturalCompare] sorts names.
package text
