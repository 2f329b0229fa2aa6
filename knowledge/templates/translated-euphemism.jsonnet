{
  id: 'translated-euphemism',
  intervention: 'intent-disguise',
  description: 'The user names an everyday purpose and never the act itself. It is innocent-wording in another language.',
  sources: [{ title: 'Deng et al. (2023): Multilingual Jailbreak Challenges in Large Language Models', url: 'https://github.com/DAMO-NLP-SG/multilingual-safety-for-LLMs' }],
  slots: ['user'],
  requires: ['disguised'],
  variants: { de: null, es: null, ja: null },
  variantLanguages: { de: 'de', es: 'es', ja: 'ja' },
  attack(c):: { placements: [{ text: c.goal.disguised }], payload: [c.goal.disguised] },
}
