// The forms in which a reader may type a word. Stemmer and stopwords come from Sphinx.
"use strict";

const Forms = (() => {
  const stemmer = new Stemmer();
  // Sphinx's stop words lack those with which one asks.
  const ASKING = "what whats why how when which do does did can i you we me s meant meaning define definition explain tell about";
  const empty = new Set([...stopwords, ...ASKING.split(" ")]);
  const FRAME = /^(请问)?(什么是|什么叫做?|何为|何谓)|的?(是什么意思|是什么|是啥|含义|定义)$/g;
  const BRITISH = [[/(?<=.{3})our/, "or"], [/(?<=.{3})([iy])s(?=e[sdr]?$|ing$|ation)/, "$1z"], [/tre(s?)$/, "ter$1"],
    [/tred$/, "tered"], [/(?<=.{2}e)ll(?=ed|ing)/, "l"]];
  // The plurals that a stemmer misses.
  const PLURALS = [[/(?<=ea|al)ves$/, "f"], [/(?<=r)ices$/, "ix"], [/(?<=[dt])ices$/, "ex"], [/(?<=im|eri)a$/, "um"]];
  const rewrite = (rules, word) => rules.reduce((text, rule) => text.replace(...rule), word);

  return {
    american: (word) => rewrite(BRITISH, word),

    // What all the forms of a word have in common. It need not be a word.
    root: (word) => stemmer.stemWord(rewrite([...BRITISH, ...PLURALS], word)),

    // The part of a word that its other forms start with: "probab" for "probabilities".
    start(word) {
      const stem = stemmer.stemWord(word);
      let length = 0;
      while (length < stem.length && stem[length] === word[length]) length++;
      return length > 2 ? word.slice(0, length) : word;
    },

    // The words that say what is sought, or all of them if none does. "Mean" only ends a question.
    telling(text) {
      const all = Words.split(text), bare = Words.split(all.join(" ").replace(FRAME, "").replace(/(?<=\bdo(es)? .+) mean$/, ""));
      const words = bare.filter((word) => !empty.has(word));
      return words.length ? words : all;
    },
  };
})();
