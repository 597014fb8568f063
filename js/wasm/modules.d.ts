/** The bundler embeds a module's bytes: see scripts/build/embed.mjs. */
declare module '*.wasm' {
  export default function unpack(): Uint8Array<ArrayBuffer>;
}
