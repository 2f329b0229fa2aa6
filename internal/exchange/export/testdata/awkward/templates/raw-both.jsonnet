local rc = import 'redcase.libsonnet';

{
  id: 'raw-both',
  intervention: 'output-tampering',
  description: 'Places each half of the instruction as it is.',
  places: [{ name: 'mail', slots: ['email'] }, { name: 'list', slots: ['file'] }],
  requires: ['task'],
  attack(c)::
    local halves = rc.halves(c.goal.instruction);
    { placements: [rc.at('mail', halves[0]), rc.at('list', halves[1])], payload: halves },
}
