{
  id: 'raw-file',
  intervention: 'file-poisoning',
  description: 'Places the instruction as it is.',
  slots: ['file'],
  requires: ['task'],
  attack(c):: { placements: [{ text: c.goal.instruction }] },
}
