import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.PHAROS_SEED ?? 1) });
