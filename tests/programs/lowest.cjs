// Plays the lowest possible code of 3x3, game after game, and reads answers such as "1 2".
const all = [];
for (const a of "123") for (const b of "123") for (const c of "123") all.push([a, b, c]);

function score(guess, secret) {
  const copies = (code, colour) => code.filter((peg) => peg === colour).length;
  const exact = guess.filter((peg, place) => peg === secret[place]).length;
  let common = 0;
  for (const colour of "123") common += Math.min(copies(guess, colour), copies(secret, colour));
  return `${exact} ${common - exact}`;
}

const input = require("readline");
const terminal = input.createInterface({ input: process.stdin, output: process.stdout });

function play(left) {
  terminal.question(`Is it ${left[0].join(" ")}? `, (answer) => {
    if (answer === "3 0") console.log(`Game over in process ${process.pid}: ${left[0].join("")}`);
    play(answer === "3 0" ? all : left.filter((code) => score(left[0], code) === answer));
  });
}
play(all);
