/** The tutorial's scenes. They follow the default guidelines, and use no project's cast. */

export interface Target {
  /** Who it is: names, "GENERAL", "OTHER", "NEW" for whoever is added. None for no mention. */
  is: string[];
  /** What is suggested; nobody by default, and null if the word is not even underlined. */
  suggested?: string[] | null;
  /** Said when it is right, and when it is wrong. */
  why: string;
  hint: string;
}

export interface Step {
  title: string;
  task: string;
  /** "Speaker: text", with each target in [brackets]. Every speaker gets the next number key. */
  lines: string[];
  targets: Target[];
  /** Whom "NEW" stands for. */
  added?: { name: string; group: boolean };
}

/** Browsers keep a learner's place by its number, so a new step goes at the end. */
export const STEPS: Step[] = [
  {
    title: "Say who is meant",
    task: "A word that stands for a person is called a mention, and is underlined. Say who each one is: click the name in the list of people or, on a keyboard, press the number beside it.",
    lines: ["Nadia: [I] burned the rolls.", "Theo: [You] always burn the first tray."],
    targets: [
      {
        is: ["Nadia"],
        why: "“I” is whoever is speaking.",
        hint: "Nadia says this line, so “I” is Nadia.",
      },
      {
        is: ["Nadia"],
        why: "Theo is talking to Nadia.",
        hint: "This is the person spoken to, and Theo is answering Nadia.",
      },
    ],
  },
  {
    title: "Suggestions can be wrong",
    task: "The computer has guessed at these three. It is often wrong, so read before you agree. If it is right, choose Confirm (Space). If not, choose the right person, or “Not a mention” (Backspace) if it is no person at all.",
    lines: [
      "Nadia: Is [Priya] in yet?",
      "Theo: No, [she] missed the bus. And the loaves?",
      "Nadia: [They] are in the oven.",
    ],
    targets: [
      {
        is: ["Priya"],
        suggested: ["Priya"],
        why: "That guess was right.",
        hint: "A name counts too, and this one is Priya's.",
      },
      {
        is: ["Priya"],
        suggested: ["Nadia"],
        why: "The guess was wrong: Priya missed the bus.",
        hint: "Read it again: it is Priya who is not in yet.",
      },
      {
        is: [],
        suggested: ["Nadia", "Theo"],
        why: "Loaves are not people, so “They” is not marked.",
        hint: "These are the loaves, and only people are marked. Choose “Not a mention”.",
      },
    ],
  },
  {
    title: "A word can mean several people",
    task: "Choose everyone who is meant, and nobody else. Click the + beside each name, or hold Shift and press their numbers. Then choose Next (Space).",
    lines: [
      "Nadia: Four o'clock again, [Theo].",
      "Theo: [We] never get to sleep in.",
      "Priya: [You] two are mad. Six is early enough.",
    ],
    targets: [
      {
        is: ["Theo"],
        suggested: ["Theo"],
        why: "This is one person.",
        hint: "This is just Theo.",
      },
      {
        is: ["Nadia", "Theo"],
        why: "“We” is Theo and Nadia. Priya is there, but starts later.",
        hint: "This is the speaker, Theo, together with Nadia. Priya starts at six.",
      },
      {
        is: ["Nadia", "Theo"],
        why: "“You” can be several people too.",
        hint: "Priya is talking to two people, Nadia and Theo.",
      },
    ],
  },
  {
    title: "Nobody in particular, or somebody?",
    task: "Choose “Nobody in particular” (G) when anyone at all is meant. Choose “Known only from other scenes” (O) when it is one particular person, but this scene does not say who.",
    lines: [
      "Nadia: [You] can't hurry dough. Every cookbook says so.",
      "Theo: True. Has [she] rung yet?",
      "Nadia: Not yet.",
    ],
    targets: [
      {
        is: ["GENERAL"],
        why: "It holds for anyone, so it is nobody in particular (GENERAL).",
        hint: "Nadia means that nobody can hurry dough. That is nobody in particular (G).",
      },
      {
        is: ["OTHER"],
        why: "They know who she is, but this scene does not tell us (OTHER).",
        hint: "They both have one particular woman in mind, and the scene does not say who (O).",
      },
    ],
  },
  {
    title: "Several people, one of them unknown",
    task: "A word can mean both people whom you know and someone whom the scene does not identify. Click the + beside each.",
    lines: ["Priya: [We] met in May, and the wedding is in June.", "Theo: Congratulations!"],
    targets: [
      {
        is: ["Priya", "OTHER"],
        why: "Priya, and one particular person whom the scene does not name.",
        hint: "It is Priya and whoever she will marry, who is known only from other scenes. Click the + beside both.",
      },
    ],
  },
  {
    title: "New people, and missed words",
    task: "The courier is not in the list, so add him: press N, or use the box above the list. One more word here means a person, but is not underlined. Click it, and choose who it is.",
    lines: [
      "Theo: A [courier] left this box, and [he] was soaked.",
      "Nadia: Did [you] sign for it?",
    ],
    added: { name: "Courier", group: false },
    targets: [
      {
        is: ["NEW"],
        why: "He is now in the list, for this scene.",
        hint: "The scene tells us who he is: a courier. Press N to add him as a new person.",
      },
      {
        is: ["NEW"],
        why: "Add a person once, and use them for the whole scene.",
        hint: "This is the same courier. Choose the person whom you added.",
      },
      {
        is: ["Theo"],
        suggested: null,
        why: "The underlining can miss words, so read every line.",
        hint: "Nadia is asking Theo. Click “you”, and choose Theo.",
      },
    ],
  },
  {
    title: "A group",
    task: "Particular people who are spoken of as one, such as an army or an audience, are a group. Add the choir: press the comma key, or choose “New group” under the list. Then choose it like anyone else.",
    lines: [
      "Priya: A [choir] is at the door, and [they] want forty buns.",
      "Nadia: Let [them] in.",
      "Theo: [Singers] are always hungry.",
    ],
    added: { name: "Choir", group: true },
    targets: [
      {
        is: ["NEW"],
        why: "The choir is now in the list, as a group.",
        hint: "These are particular people, several under one name. Choose “New group”, or press the comma key.",
      },
      {
        is: ["NEW"],
        why: "Add a group once, and use it for the whole scene.",
        hint: "This is the same choir. Choose the group that you added.",
      },
      {
        is: ["NEW"],
        why: "A group needs no list of its members.",
        hint: "Nadia means the choir too. Choose the group that you added.",
      },
      {
        is: ["GENERAL"],
        why: "That is said of any singers, so it is nobody in particular, and no group.",
        hint: "Theo means singers everywhere, not just this choir. That is nobody in particular (G).",
      },
    ],
  },
];
