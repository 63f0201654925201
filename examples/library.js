// From strings to topics, with no server or database.
import { fit, leadingTopics, TopicModel } from 'latentql';

const texts = [
  'The goalie stopped the puck and the team won the hockey game.',
  'Our team scored two goals in the last period of the game.',
  'The hockey coach praised the goalie after the playoff game.',
  'The rocket carried a satellite into orbit around the moon.',
  'Astronauts repaired the satellite after the shuttle launch.',
  'The launch put the rocket on an orbit towards the moon.',
];

const model = await fit(texts, { algorithm: { lsa: { topics: 2 } } });
for (const { index, label } of model.topics) console.log(`Topic ${index}: ${label}`);
console.log('Near "hockey":', await model.similarTerms('hockey', 3));

const reloaded = TopicModel.load(model.save());
const [{ vector, unknownTerms }] = await reloaded.transform(['A satellite reached Mars']);
console.log(leadingTopics(vector, 1), unknownTerms);
