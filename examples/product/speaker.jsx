// The product and its lighting, made in code. In your page this would be a glTF model with named parts.
import { useThree } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import { CanvasTexture, MeshBasicMaterial, MeshStandardMaterial, Path, PMREMGenerator, Shape, Vector2 } from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

export const aluminium = new MeshStandardMaterial({ color: '#d9622b', metalness: 0.85, roughness: 0.36 });
const steel = new MeshStandardMaterial({ color: '#c9ccd4', metalness: 1, roughness: 0.25 });
const copper = new MeshStandardMaterial({ color: '#e08a4c', metalness: 1, roughness: 0.3 });
const rubber = new MeshStandardMaterial({ color: '#1d1e24', roughness: 0.7 });
const glass = new MeshBasicMaterial({ color: '#15161c' });
const circuit = new MeshStandardMaterial({ color: '#06382b', roughness: 0.9 });

const angles = (count) => Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
const FLAT = -Math.PI / 2;

/** A tube with 72 ribs, as seen from above. */
const ribs = new Shape(angles(72 * 6).map((angle) => new Vector2(Math.cos(angle), Math.sin(angle)).multiplyScalar(0.94 + 0.045 * Math.abs(Math.sin(36 * angle)))));
ribs.holes.push(new Path().absarc(0, 0, 0.9, 0, 2 * Math.PI));

/** `profile` has a radius and a height for each point, from the bottom up. */
function Turned({ profile, ...props }) {
  return <mesh {...props}><latheGeometry args={[profile.map((point) => new Vector2(...point)), 64]} /></mesh>;
}

function Disc({ radius, height, ...props }) {
  return <mesh {...props}><cylinderGeometry args={[radius, radius, height, 48]} /></mesh>;
}

function Ring({ radius, tube, ...props }) {
  return <mesh rotation-x={FLAT} {...props}><torusGeometry args={[radius, tube, 12, 64]} /></mesh>;
}

/** A loudspeaker of radius 1 that faces up. */
function Driver(props) {
  return (
    <group {...props}>
      <Turned material={steel} profile={[[0.4, -0.5], [1, -0.06], [1, 0], [0.9, 0]]} />
      <Ring material={rubber} radius={0.84} tube={0.08} />
      <Turned material={rubber} profile={[[0.8, 0], [0.26, -0.25]]} />
      <mesh material={copper} position-y={-0.28}><sphereGeometry args={[0.28, 24, 12]} /></mesh>
      <Disc material={copper} radius={0.42} height={0.14} position-y={-0.55} />
      <Disc material={steel} radius={0.52} height={0.2} position-y={-0.72} />
    </group>
  );
}

export function Speaker({ ref, ...events }) {
  return (
    <group ref={ref}>
      <mesh visible={false} {...events}><cylinderGeometry args={[1, 1, 2.3]} /></mesh>
      <group name="shell">
        <mesh material={aluminium} rotation-x={FLAT} position-y={-0.95}><extrudeGeometry args={[ribs, { depth: 1.9, bevelEnabled: false, curveSegments: 32 }]} /></mesh>
      </group>
      <group name="cap" position-y={0.95}>
        <Turned material={aluminium} profile={[[0, 0], [0.99, 0], [1, 0.02], [1, 0.1], [0.98, 0.16], [0.93, 0.2], [0.86, 0.21], [0.84, 0.19]]} />
        <Disc material={glass} radius={0.85} height={0.04} position-y={0.18} />
        <mesh rotation-x={FLAT} position-y={0.203}><ringGeometry args={[0.79, 0.81, 64]} /><meshBasicMaterial color="#ffb067" toneMapped={false} /></mesh>
        <group name="dial" position-y={0.203}>
          {angles(48).map((angle) => (
            <mesh key={angle} position={[0.62 * Math.sin(angle), 0, -0.62 * Math.cos(angle)]} rotation={[FLAT, 0, -angle]} scale={0.35}>
              <planeGeometry args={[0.024, 0.16]} />
              <meshBasicMaterial color="#5a4630" toneMapped={false} />
            </mesh>
          ))}
        </group>
      </group>
      <group name="woofer" position-y={0.68}><Driver scale={0.8} /></group>
      <group name="tweeters" position-y={-0.3}>
        {angles(6).map((angle) => (
          <group key={angle} rotation-y={angle}><group position-z={0.52}><Driver rotation-x={-FLAT} position-z={0.2} scale={0.27} /></group></group>
        ))}
      </group>
      <group name="board" position-y={-0.8}>
        <Disc material={circuit} radius={0.8} height={0.035} />
        <Ring material={copper} radius={0.72} tube={0.012} position-y={0.015} />
        <mesh material={steel} position-y={0.04}><boxGeometry args={[0.36, 0.05, 0.36]} /></mesh>
        {angles(9).map((angle, index) => (
          <Disc key={angle} material={index % 3 ? rubber : copper} radius={0.065} height={0.14} position={[0.52 * Math.sin(angle), 0.08, 0.52 * Math.cos(angle)]} />
        ))}
      </group>
      <group name="base" position-y={-0.95}>
        <Turned material={aluminium} profile={[[0, -0.17], [0.86, -0.17], [0.96, -0.14], [1, -0.07], [1, -0.02], [0.99, 0], [0.9, 0], [0, 0]]} />
        <Disc material={glass} radius={0.86} height={0.25} position-y={-0.115} />
        <mesh rotation-x={FLAT} position-y={-0.245}>
          <planeGeometry args={[3.2, 3.2]} />
          <meshBasicMaterial map={shadow} transparent depthWrite={false} />
        </mesh>
      </group>
    </group>
  );
}

function paintShadow() {
  const context = Object.assign(document.createElement('canvas'), { width: 128, height: 128 }).getContext('2d');
  const gradient = context.createRadialGradient(64, 64, 30, 64, 64, 64);
  gradient.addColorStop(0, '#000d');
  gradient.addColorStop(1, '#0000');
  context.fillStyle = gradient;
  context.fillRect(0, 0, 128, 128);
  return new CanvasTexture(context.canvas);
}
const shadow = paintShadow();

export function Studio() {
  const { gl, scene } = useThree();
  useLayoutEffect(() => {
    const generator = new PMREMGenerator(gl);
    const target = generator.fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 64 });
    generator.dispose();
    scene.environment = target.texture;
    return () => target.dispose();
  }, [gl, scene]);
  return <directionalLight position={[-4, 5, 3]} intensity={1.2} />;
}
