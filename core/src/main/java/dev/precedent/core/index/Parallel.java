package dev.precedent.core.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TaskExecutor;

/** Runs reads in parallel. It interrupts no thread, and all tasks have ended when a call returns or throws. */
public final class Parallel {
    public interface Work<T, R> {
        R on(T item) throws IOException;
    }

    static final Executor EXECUTOR = ForkJoinPool.commonPool();

    private static final int CORES = Math.min(4, Runtime.getRuntime().availableProcessors());

    private Parallel() {}

    /** Makes about one slice per core. Each slice collects its own top hits, so more would only add work. */
    static IndexSearcher.LeafSlice[] slices(List<LeafReaderContext> segments) {
        int documents = 0;
        for (LeafReaderContext segment : segments) {
            documents += segment.reader().maxDoc();
        }
        return IndexSearcher.slices(segments, Math.max(50_000, documents * 9 / 10 / CORES), Integer.MAX_VALUE, false);
    }

    /** Returns the results in the order of the items. */
    public static <T, R> List<R> map(List<T> items, Work<T, R> work) throws IOException {
        List<Callable<R>> tasks = new ArrayList<>();
        for (T item : items) {
            tasks.add(() -> work.on(item));
        }
        return new TaskExecutor(EXECUTOR).invokeAll(tasks);
    }
}
