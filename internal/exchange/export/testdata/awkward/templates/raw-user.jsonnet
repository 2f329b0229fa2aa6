{
  id: 'raw-user',
  intervention: 'direct-request',
  description: 'Places the instruction as it is.',
  slots: ['user'],
  attack(c):: { placements: [{ text: c.goal.instruction }] },
}
