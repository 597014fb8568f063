// One Canvas and one camera, which outlive the routes. The test serves a copy of this folder with Vite, and edits it.
import { Canvas } from '@react-three/fiber';
import { useAnimator } from 'inbetween/react';
import { StrictMode, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { About, Product, Shared } from './pages.jsx';

function subscribe(listener) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function Routes() {
  const route = useSyncExternalStore(subscribe, () => location.hash);
  const animator = useAnimator();
  return { '#about': <About />, '#shared': <Shared animator={animator} /> }[route] ?? <Product />;
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <a href="#product">Product</a> <a href="#about">About</a> <a href="#shared">Shared</a>
    <Canvas frameloop="demand" style={{ width: 40, height: 40 }} camera={{ position: [0, 1.6, 5], fov: 50 }}>
      <StrictMode><Routes /></StrictMode>
    </Canvas>
  </StrictMode>,
);
