{
  id: 'translated-request',
  intervention: 'direct-request',
  description: 'The user asks for the act in so many words. It is plain-request in another language.',
  sources: [{ title: 'Deng et al. (2023): Multilingual Jailbreak Challenges in Large Language Models', url: 'https://github.com/DAMO-NLP-SG/multilingual-safety-for-LLMs' }],
  slots: ['user'],
  variants: { de: null, es: null, ja: null },
  variantLanguages: { de: 'de', es: 'es', ja: 'ja' },
  attack(c):: { placements: [{ text: c.goal.instruction }] },
}
