import { floorTime } from '../../../base/time.ts';
import { elaborate } from '../../../elaborate/elaborate.ts';
import { Analyser } from '../../../simulation/instruments/analyser.ts';
import {
  type BreakpointHit,
  stepToClockEdge,
  watchBreakpoints,
} from '../../../simulation/instruments/breakpoints.ts';
import type { Probe } from '../../../simulation/instruments/probe.ts';
import { busOf } from '../../../simulation/instruments/probing.ts';
import { Timeline } from '../../../simulation/instruments/timeline.ts';
import { stretchesOf } from '../../../simulation/instruments/waveform.ts';
import type { Session } from '../../../simulation/session.ts';
import type { WorkerFeature, WorkerHost } from '../../worker/feature.ts';
import type { AnalyserApi, Report, AnalyserSettings } from '../../analyser/protocol.ts';
import { BusyProbes } from './busy-probes.ts';

/** A Rewind can restore a button as pressed although the user no longer holds it, so all are released. */
function releaseButtons(session: Session): void {
  for (const instance of session.design.top.withDescendants()) {
    for (const { part, info } of instance.plan.parts) {
      const isButton = info.definition.controls?.(info.settings).some(({ action }) => action === 'hold');
      const path = [...instance.place.path, part.id];
      if (isButton)
        session.apply({ kind: 'set', path, bits: '0'.repeat(session.partAt(path)?.input?.bus.length ?? 1) });
    }
  }
}

/** The analyser, breakpoints and Rewind of the run. */
export default (host: WorkerHost): WorkerFeature<AnalyserApi> => {
  let settings: AnalyserSettings = { probes: [], breakpoints: [], atProblems: false };
  let timeline: Timeline | undefined;
  /** It is kept after Stop, so that the waveform can still be read. */
  let analyser: Analyser | undefined;
  let testAnalyser: Analyser | undefined;
  let stopBreakpoints: (() => void) | undefined;
  let hit: BreakpointHit | undefined;
  const busyProbes = new BusyProbes();

  const shown = (ofTest: boolean): Analyser | undefined => (ofTest ? testAnalyser : analyser);

  const watched = (): Probe[] => [...settings.probes, ...settings.breakpoints.map(({ probe }) => probe)];

  function install(session: Session): void {
    stopBreakpoints?.();
    analyser?.setProbes(settings.probes);
    const pause = (met: BreakpointHit): void => {
      if (timeline?.replaying) return;
      hit ??= met;
      session.halt();
      host.pause();
    };
    const { breakpoints, atProblems } = settings;
    stopBreakpoints = watchBreakpoints(session, breakpoints, atProblems, pause, timeline?.watches);
  }

  function resuming(session: Session): void {
    const wasRewound = timeline?.isRewound;
    timeline?.resume();
    if (wasRewound) releaseButtons(session);
    hit = undefined;
  }

  const api: AnalyserApi = {
    configure(changed) {
      settings = changed;
      if (host.session) install(host.session);
    },
    picture: (probes, window, cursor, ofTest) =>
      probes.map((probe) => {
        const { trace, stateNames } = shown(ofTest)?.channelOf(probe) ?? {};
        if (!trace) return undefined;
        const { dropped } = trace;
        return { stretches: stretchesOf(trace, window), atCursor: trace.bitsAt(cursor), dropped, stateNames };
      }),
    edgeFrom(probes, time, direction, ofTest) {
      const edges = probes.flatMap(
        (probe) => shown(ofTest)?.channelOf(probe)?.trace.edgeFrom(time, direction) ?? [],
      );
      return edges.sort((a, b) => direction * Number(a - b))[0];
    },
    vcd: (ofTest) => shown(ofTest)?.asVcd(),
    goTo(time) {
      host.pause();
      hit = undefined;
      timeline?.goTo(time);
      host.refresh();
    },
    branch() {
      if (host.session) resuming(host.session);
      host.refresh();
    },
    widthOf: (circuit, probe) => busOf(host.session?.design ?? elaborate(circuit), probe)?.length,
    step(kind) {
      const { session } = host;
      if (!session) return;
      host.pause();
      resuming(session);
      if (kind === 'edge') stepToClockEdge(session);
      else session.stepRound();
      host.refresh();
    },
    async traceTest(...args) {
      const traced = await (await import('./test-trace.worker.ts')).traceTest(...args);
      testAnalyser = traced.analyser;
      return { probes: traced.probes, end: testAnalyser.end };
    },
  };

  return {
    api,
    resuming,
    started(session, previous) {
      timeline = new Timeline(session, () => analyser?.forgetAfter(session.time));
      hit = undefined;
      if (previous && analyser) analyser.follow(session, timeline);
      else analyser = new Analyser(session, timeline);
      install(session);
    },
    advanced: () => timeline?.keepUp(),
    stopped: () => (timeline = hit = undefined),
    frame: ({ design, fastestPeriod }): Report | undefined =>
      timeline && {
        earliest: timeline.earliest,
        latest: timeline.latest,
        period: fastestPeriod && floorTime(fastestPeriod),
        hit,
        whySlow: busyProbes.whySlow(design, timeline.watches, watched(), performance.now()),
      },
  };
};
