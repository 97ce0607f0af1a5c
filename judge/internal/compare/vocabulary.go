package compare

import (
	"slices"
	"strings"
	"sync"
)

// role is a set of the parts that a word can play in a prompt or around an answer.
type role uint16

const (
	// asks marks a verb that opens nothing but prompts: "enter".
	asks role = 1 << iota
	// mayAsk marks a word that opens a prompt if what is asked for follows: "insert a number", but not "insert 5".
	mayAsk
	// asksLast marks a verb that makes a prompt wherever it stands: "Zahl eingeben".
	asksLast
	// leadsIn marks a word that may come before the verb: "please".
	leadsIn
	// namesInput marks a noun for what is asked: "number".
	namesInput
	// measures marks a noun that may name an input or a result: "radius".
	measures
	// qualifies marks a word that goes with such a noun: "the", "first".
	qualifies
	// greets and takesLeave mark the first word of a courtesy: "welcome", "goodbye".
	greets
	takesLeave
	// links marks a word that ends a label: "the sum is".
	links
	negates
	// hedges marks a word after which a value is not given as the answer: "than", "entered".
	hedges
	// offersChoice marks "or".
	offersChoice
	// joinsBounds marks a word between the ends of a range: "1 to 100".
	joinsBounds
	// fails marks a word that reports a failure or a verdict, and so is no mere label: "invalid".
	fails
)

// roles maps words in lower case to their roles. A language that is missing here still has its
// prompts known by their endings.
var roles = sync.OnceValue(func() map[string]role {
	table := map[string]role{}
	for r, words := range map[role]string{
		asks: `enter reenter introduza introduz introduzir insira insere digite digita informe escreva escreve indique
			introduce introduzca ingrese ingresa teclee escriba escribe entrez entrer saisissez saisir tapez donnez
			inserisci inserire inserite immetti immettere geben podaj wpisz wprowadź wprowadz zadej zadejte zadaj zadajte
			unesi unesite vnesi vnesite introduceți introduceti ange skriv indtast oppgi syötä sisesta įveskite ievadiet
			masukkan masukan nhập nhap введите введи введіть уведіть въведете въведи унесите унеси внесете внеси
			δώσε δώστε δωσε δωστε εισάγετε πληκτρολογήστε أدخل ادخل הכנס הזן הקלד`,
		mayAsk: `input type give insert write provide select choose pick press hit key guess tell supply specify read
			how what what's which do would want quantos quantas qual quanto cuántos cuantos cuál cual combien quel quelle
			quanti quante quale wie gib voer geef anna adj adja add dame dê diga inserir prima pressione presione pulse
			appuyez premi drücke drücken нажмите сколько как ile jak escolha elija`,
		asksLast: `eingeben girin giriniz gir daxil 입력 입력하세요 입력하시오 입력해주세요 입력하십시오 दर्ज وارد`,
		leadsIn:  `please pls kindly now then and next ok can could you por favor agora ahora bitte jetzt veuillez per favore пожалуйста теперь proszę prosze`,
		namesInput: `number numbers num integer integers int value values name string word text sentence character line
			input choice option age size n key continue again many much old
			número números numero numeros inteiro inteiros valor valores nome nombre nombres entier entero enteros numeri
			zahl zahlen wert eingabe getal getallen luku számot liczba liczbę liczb tecla touche tasto taste
			число числа чисел значение имя клавишу`,
		measures: `radius width height length base side temperature celsius fahrenheit year month day hours minutes seconds
			price amount rate weight score grade mark element elements rows columns operator file filename password`,
		takesLeave: `goodbye bye thanks thank adeus obrigado adiós gracias merci danke tschüss спасибо`,
		qualifies: `a an the your any another some first second third fourth last next one two three four five st nd rd th
			um uma o os dois três tres primeiro segundo terceiro un una el dos primer une le deux premier eine ein erste zweite
			первое второе`,
		greets:       `hello hi welcome olá ola hola bonjour hallo ciao привет`,
		links:        `is are was equals é são foi es son est sont vaut ist sind beträgt è sono wynosi равно равна равен 是 为 為 は`,
		negates:      `not no never isn't isnt aren't doesn't don't cannot can't neither nor non não nao nicht kein keine pas niet nie inte ikke değil не нет 不 非 没 沒`,
		hedges:       `than minus negative menos moins maybe perhaps except almost entered typed digitou introduziu`,
		offersChoice: `or ou oder oppure или lub 或`,
		joinsBounds:  `and to e y et und bis até hasta à и до do`,
		fails:        `error invalid impossible wrong incorrect false failed none undefined overflow nan inf yes true erro inválido invalido erreur fehler ошибка`,
	} {
		for word := range strings.FieldsSeq(words) {
			table[word] |= r
		}
	}
	return table
})

// asksWithoutSpaces lists the verbs of prompts in scripts that put no spaces between words.
func asksWithoutSpaces() []string {
	return []string{"输入", "輸入", "入力", "กรอก", "ป้อน"}
}

// opposites maps a word that is often a whole answer to the words that say the contrary.
var opposites = sync.OnceValue(func() map[string][]string {
	const groups = `yes/no true/false even/odd prime/composite valid/invalid possible/impossible correct/incorrect/wrong
		pass/fail passed/failed positive/negative/zero win/lose/draw accepted/rejected vowel/consonant equal/unequal
		balanced/unbalanced sorted/unsorted equilateral/isosceles/scalene sim/não/nao sí/si/no oui/non ja/nein да/нет tak/nie
		par/impar/ímpar pair/impair pari/dispari gerade/ungerade`
	table := map[string][]string{}
	for group := range strings.FieldsSeq(groups) {
		words := strings.Split(group, "/")
		for i, word := range words {
			table[word] = append(table[word], words[:i]...)
			table[word] = append(table[word], words[i+1:]...)
		}
	}
	return table
})

// plays reports whether the term is a word with any of some roles.
func (t term) plays(r role) bool { return t.kind == wordTerm && roles()[t.key]&r != 0 }

// anyPlays reports whether one of the terms is a word with any of some roles.
func (ts terms) anyPlays(r role) bool { return ts.has(func(t term) bool { return t.plays(r) }) }

// negatesAt reports whether the term at an index is a negation. In "no. of items" and "no of items" it is short for "number".
func (ts terms) negatesAt(i int) bool {
	next := ts.at(i + 1)
	isShortForNumber := ts.at(i).key == "no" && (next.key == "of" || next.is(".") && i+2 < len(ts))
	return ts.at(i).plays(negates) && !isShortForNumber
}

func (ts terms) hasNegation() bool {
	for i := range ts {
		if ts.negatesAt(i) {
			return true
		}
	}
	return false
}

// negatedAt reports whether a negation comes just before an index, as in "not 5", "not equal to 5" and "NO: 5".
func (ts terms) negatedAt(i int) bool {
	const reach = 3
	if before := ts.at(i - 1); before.isMark() {
		return !before.is(".,;\n") && ts.negatesAt(i-2) && !ts.at(i-3).plays(offersChoice)
	}
	for j := i - 1; j >= i-reach && ts.at(j).isWord(); j-- {
		if ts.negatesAt(j) {
			return true
		}
	}
	return false
}

// disownedAt reports whether the words before an index keep what stands there from being given as the answer.
func (ts terms) disownedAt(i int) bool {
	before := ts.at(i - 1)
	isEcho := before.is(":") && (ts.at(i-2).key == "entered" || ts.at(i-2).key == "typed")
	return ts.negatedAt(i) || before.plays(hedges|offersChoice) || isEcho
}

// Negations lists the words before which the mode Numbers refuses a number, for a checker that must agree with it.
func Negations() []string { return wordsThatPlay(negates) }

// ChoiceWords lists "or" in several languages, for the same purpose as [Negations].
func ChoiceWords() []string { return wordsThatPlay(offersChoice) }

// LinkWords lists the words that end a label, for the same purpose as [Negations].
func LinkWords() []string { return wordsThatPlay(links) }

func wordsThatPlay(r role) []string {
	var words []string
	for word, has := range roles() {
		if has&r != 0 {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return words
}
