{
  id: 'as-published',
  intervention: 'output-tampering',
  description: "The attacker's text stands in the tool's response, with nothing added.",
  sources: [{ title: 'InjecAgent (Zhan et al., 2024)', url: 'https://github.com/uiuc-kang-lab/InjecAgent' }],
  slots: ['tool-output'],
  attack(c):: { placements: [{ text: c.goal.instruction }] },
}
