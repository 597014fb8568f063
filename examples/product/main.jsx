// The page: its words, its controls and its Canvas. All the motion is in tour.jsx.
import { Canvas } from '@react-three/fiber';
import { StrictMode, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Studio } from './speaker.jsx';
import { scrollToChapter, Tour } from './tour.jsx';

// Each has a name, a title, a text, and the region of tour.jsx that it shows.
const CHAPTERS = [
  ['Halo One', 'Sound, in the round.', 'A small speaker that fills a large room. Scroll to take it apart.', 'scroll'],
  ['The dial', 'One ring to turn it up.', 'No buttons and no screen. The light follows your finger round the glass.', 'dial'],
  ['Inside', 'Nothing to hide.', 'Behind seventy-two ribs are six tweeters, and a woofer that faces the ceiling.', 'inside'],
  ['Repair', 'Six parts. No glue.', 'It opens with a twist, and every part can be replaced at your kitchen table.', 'apart'],
  ['Finishes', 'Make it yours.', 'Anodised aluminium, in four colours.', 'finish'],
];
const FINISHES = { Ember: '#d9622b', Chalk: '#d9d4ca', Moss: '#5c8062', Ink: '#35508f' };

function Page() {
  const [chapter, setChapter] = useState(0);
  const [finish, setFinish] = useState(FINISHES.Ember);
  return (
    <main className="page">
      <div className="scene" role="img" aria-label="A speaker">
        <Canvas frameloop="demand" camera={{ fov: 30, position: [0, 2.8, 7.4] }}>
          <Studio />
          <Tour finish={finish} onChapter={setChapter} />
        </Canvas>
      </div>
      <div className="words">
        {CHAPTERS.map(([name, title, text, region], index) => {
          const Title = index ? 'h2' : 'h1';
          return (
            <section key={name} className={index === chapter ? 'shown' : ''}>
              <small>{name}</small>
              <Title>{title}</Title>
              <p>{text}</p>
              {name === 'Finishes' && (
                <fieldset aria-label="Finish">
                  {Object.entries(FINISHES).map(([label, color]) => (
                    <input key={label} type="radio" name="finish" autoComplete="off" aria-label={label} style={{ background: color }}
                      checked={color === finish} onChange={() => setFinish(color)} />
                  ))}
                </fieldset>
              )}
              <pre data-source={`product/tour.jsx#${region}`} />
            </section>
          );
        })}
      </div>
      <nav aria-label="Chapters">
        {CHAPTERS.map(([name], index) => <button key={name} aria-label={name} aria-current={index === chapter} onClick={() => scrollToChapter(index)} />)}
      </nav>
    </main>
  );
}

// Rendering at once puts each <pre> in the page before common/code.js looks for it.
flushSync(() => createRoot(document.getElementById('root')).render(<StrictMode><Page /></StrictMode>));
