package compare

import (
	"slices"
	"strings"
	"sync"
)

// role is a set of the parts that a word can play in a prompt or around an answer.
type role uint32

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
	// greets and saysGoodbye mark the first word of a courtesy: "welcome", "goodbye".
	greets
	saysGoodbye
	// links marks a word that ends a label: "the sum is".
	links
	negates
	// hedges marks a word after which a value is not given as the answer: "than", "entered".
	hedges
	// supposes marks a word after which a clause states nothing: "whether".
	supposes
	// offersChoice marks "or".
	offersChoice
	// joinsBounds marks a word between the ends of a range: "1 to 100".
	joinsBounds
	// fails marks a word that reports a failure or a verdict, and so is no mere label: "invalid".
	fails
	// complains marks a word that makes a sentence a complaint, though a label may have it: "too", "empty".
	complains
	// heads marks a word that alone on its line is a heading or a closing, and no answer: "result".
	heads

	// anyRole matches each word of the vocabulary.
	anyRole = ^role(0)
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
			číslo sayı tal zahl zahlen wert eingabe getal getallen luku számot liczba liczbę liczb tecla touche tasto taste
			число числа чисел значение имя клавишу`,
		measures: `radius width height length base side temperature celsius fahrenheit year month day hours minutes seconds
			price amount rate weight score grade mark element elements rows columns operator file filename password
			guess exponent distance speed time mass salary quantity limit list array date operation op
			raio radio rayon raggio altura largura comprimento lado temperatura ano año année anno jahr idade edad âge alter nota peso
			preço precio dia día mês mes horas minutos segundos palavra palabra mot wort frase opção opcao opción`,
		saysGoodbye: `goodbye bye thanks thank adeus obrigado adiós gracias merci danke tschüss спасибо`,
		qualifies: `a an the your any another some first second third fourth last next one two three four five st nd rd th
			um uma o os dois três tres primeiro segundo terceiro un una el dos primer une le deux premier eine ein erste zweite
			первое второе in of for with this that it da de del di der im`,
		greets:       `hello hi welcome olá ola hola bonjour hallo ciao привет`,
		links:        `is are was equals é são foi es son est sont vaut ist sind beträgt è sono wynosi jest je är er on adalah равно равна равен 是 为 為 は`,
		negates:      `not no never isn't isnt aren't doesn't don't cannot can't neither nor non não nao nicht kein keine pas niet nie inte ikke değil не нет 不 非 没 沒`,
		hedges:       `than minus negative menos moins maybe perhaps except almost entered typed digitou introduziu`,
		supposes:     `if whether`,
		offersChoice: `or ou oder oppure или lub 或`,
		joinsBounds:  `and to e y et und bis até hasta à и до do`,
		fails:        `error invalid impossible wrong incorrect false failed none undefined overflow nan inf yes true erro inválido invalido erreur fehler ошибка`,
		complains:    `too empty unknown missing sorry unable illegal out must division vazia vazio vacía vacío vide leer`,
		heads:        `result results output answer solution end done finished menu resultado resposta respuesta résultat ergebnis fim fin`,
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

// oppositeGroups has the words of which an output should give only one.
const oppositeGroups = `yes/no true/false even/odd prime/composite valid/invalid possible/impossible correct/incorrect/wrong
	pass/fail passed/failed positive/negative/zero win/lose/draw accepted/rejected vowel/consonant equal/unequal
	balanced/unbalanced sorted/unsorted equilateral/isosceles/scalene sim/não/nao sí/si/no oui/non ja/nein да/нет tak/nie
	par/impar/ímpar pair/impair pari/dispari gerade/ungerade leap/common ascending/descending increasing/decreasing
	acute/obtuse underweight/overweight/obese rock/paper/scissors spring/summer/autumn/winter
	monday/tuesday/wednesday/thursday/friday/saturday/sunday
	lunes/martes/miércoles/jueves/viernes/sábado/domingo
	january/february/march/april/june/july/august/september/october/november/december`

// opposites maps a word that is often a whole answer to the words that give another answer to the same question.
var opposites = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for group := range strings.FieldsSeq(oppositeGroups) {
		words := strings.Split(group, "/")
		for i, word := range words {
			table[word] = append(table[word], words[:i]...)
			table[word] = append(table[word], words[i+1:]...)
		}
	}
	return table
})

// hasRole reports whether the term is a word with any of some roles.
func (t term) hasRole(r role) bool { return t.kind == wordTerm && roles()[t.key]&r != 0 }

// anyHasRole reports whether one of the terms is a word with any of some roles.
func (ts terms) anyHasRole(r role) bool { return ts.has(func(t term) bool { return t.hasRole(r) }) }

// isNegation reports whether the term at an index is a negation. In "no. of items" and "no of items" it is short for "number".
func (ts terms) isNegation(i int) bool {
	next := ts.at(i + 1)
	isShortForNumber := ts.at(i).key == "no" && (next.key == "of" || next.is(".") && i+2 < len(ts))
	return ts.at(i).hasRole(negates) && !isShortForNumber
}

func (ts terms) hasNegation() bool {
	for i := range ts {
		if ts.isNegation(i) {
			return true
		}
	}
	return false
}

// offersChoices reports whether the terms have "or", or words with a slash between them, as "yes/no".
func (ts terms) offersChoices() bool {
	for i, t := range ts {
		if t.hasRole(offersChoice) || t.is("/") && ts.at(i-1).isWord() && ts.at(i+1).isWord() {
			return true
		}
	}
	return false
}

// followsNegation reports whether a negation comes just before an index, as in "not 5", "not equal to 5" and "NO: 5".
func (ts terms) followsNegation(i int) bool {
	const reach = 3
	if before := ts.at(i - 1); before.isMark() {
		isChoice := ts.at(i-3).hasRole(offersChoice) || ts.at(i-3).is("/")
		return !before.is(".,;\n") && ts.isNegation(i-2) && !isChoice
	}
	for j := i - 1; j >= i-reach && ts.at(j).isWord(); j-- {
		// Some words before a number, "no" is more likely Portuguese for "in the".
		isPreposition := ts[j].key == "no" && ts.at(i).isNumber() && j < i-1 && !ts[j+1].hasRole(links)
		if ts.isNegation(j) && !isPreposition {
			return true
		}
	}
	return false
}

// followsDenial reports whether the words before an index keep what stands there from being given as the answer.
func (ts terms) followsDenial(i int) bool {
	before := ts.at(i - 1)
	isEcho := before.is(":") && (ts.at(i-2).key == "entered" || ts.at(i-2).key == "typed")
	isInequality := before.is("=") && ts.at(i-2).is("<>") && ts.touchesNext(i-2) || ts.isNotEqualSign(i-2)
	return ts.followsNegation(i) || before.hasRole(hedges|offersChoice) || isEcho || isInequality
}

// isNotEqualSign reports whether "!=" stands at an index. In "5!=120" the first mark is a factorial.
func (ts terms) isNotEqualSign(i int) bool {
	return ts.at(i).is("!") && ts.at(i+1).is("=") && ts.touchesNext(i) && !ts.touchesNext(i-1)
}

// NumbersVocabulary has the words that the mode Numbers heeds, for a checker in another language that must agree with it.
type NumbersVocabulary struct {
	Negations, Choices, Links, Qualifiers []string
	// Opposites has groups of words with "/" between them.
	Opposites []string
}

// VocabularyOfNumbers returns those words, always in the same order.
func VocabularyOfNumbers() NumbersVocabulary {
	return NumbersVocabulary{
		Negations: wordsWithRole(negates), Choices: wordsWithRole(offersChoice), Links: wordsWithRole(links),
		Qualifiers: wordsWithRole(qualifies), Opposites: strings.Fields(oppositeGroups),
	}
}

func wordsWithRole(r role) []string {
	var words []string
	for word, has := range roles() {
		if has&r != 0 {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return words
}
