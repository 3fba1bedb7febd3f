// Classic content scripts cannot export, so the recorder is a global of the isolated world.
declare var lookhereRecorder: import('./shared/types.js').Recorder;
declare var lookhereNaming: import('./shared/types.js').Naming;
