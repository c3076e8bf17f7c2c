import type { CDPSession, Page } from 'playwright-core';

interface HeapUsage {
  readonly usedSize: number;
  readonly embedderHeapUsedSize: number;
  readonly backingStorageSize: number;
}

function megabytes({ usedSize, embedderHeapUsedSize, backingStorageSize }: HeapUsage): number {
  return (usedSize + embedderHeapUsedSize + backingStorageSize) / 2 ** 20;
}

/** Playwright has no protocol session for a Worker, so messages go by way of the page's. */
async function workerHeap(tab: CDPSession): Promise<HeapUsage> {
  const { targetInfos } = await tab.send('Target.getTargets');
  const target = targetInfos.find(({ url }) => url.includes('simulation.worker'));
  if (!target) throw new Error('The simulation has no Worker.');
  const { sessionId } = await tab.send('Target.attachToTarget', {
    targetId: target.targetId,
    flatten: false,
  });
  let answer: (result: HeapUsage) => void;
  tab.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result } = JSON.parse(message) as { id?: number; result: HeapUsage };
    if (id !== undefined) answer(result);
  });
  const call = (method: string): Promise<HeapUsage> =>
    new Promise((resolve, reject) => {
      answer = resolve;
      tab
        .send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) })
        .catch(reject);
    });
  await call('HeapProfiler.collectGarbage');
  return call('Runtime.getHeapUsage');
}

/** Megabytes in objects, DOM nodes and typed arrays, after collecting the garbage. */
export async function memoryOf(page: Page): Promise<{ page: number; worker: number }> {
  const tab = await page.context().newCDPSession(page);
  await tab.send('HeapProfiler.collectGarbage');
  const used = {
    page: megabytes(await tab.send('Runtime.getHeapUsage')),
    worker: megabytes(await workerHeap(tab)),
  };
  await tab.detach();
  return used;
}
