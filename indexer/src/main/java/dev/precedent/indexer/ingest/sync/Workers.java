package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.store.index.Index;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Runs tasks in parallel. It never interrupts its threads, since that would close the index's files. */
final class Workers {

    /** One extra thread keeps the cores busy while a task waits for the disk. */
    private static final int THREADS = Index.CORES + 1;

    interface Task {
        void run() throws IOException;
    }

    private Workers() {}

    /**
     * Starts tasks in order until the deadline, and always at least one. The first failure stops the rest.
     *
     * @param afterwards run by each thread when it has no more tasks
     * @return whether all were run
     */
    static boolean run(List<Task> tasks, Deadline deadline, Task afterwards) throws IOException {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable work = () -> {
            try {
                while (failure.get() == null && (next.get() == 0 || !deadline.passed())) {
                    int index = next.getAndIncrement();
                    if (index >= tasks.size()) {
                        break;
                    }
                    tasks.get(index).run();
                }
                afterwards.run();
            } catch (IOException | RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(THREADS, tasks.size()); i++) {
            helpers.add(CompletableFuture.runAsync(work, task -> new Thread(task, "precedent-sync").start()));
        }
        work.run();
        helpers.forEach(CompletableFuture::join);
        if (failure.get() != null) {
            throw IOUtils.rethrowAlways(failure.get());
        }
        return next.get() >= tasks.size();
    }
}
