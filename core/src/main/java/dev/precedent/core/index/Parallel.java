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

/** Spreads reading over the cores. No thread is interrupted, and none is still at work when it returns or throws. */
public final class Parallel {
    public interface Work<T, R> {
        R on(T item) throws IOException;
    }

    static final Executor EXECUTOR = ForkJoinPool.commonPool();

    private static final int CORES = Math.min(4, Runtime.getRuntime().availableProcessors());

    private Parallel() {}

    /** One share of the segments for each core. Each share collects its own best, so more would only add work. */
    static IndexSearcher.LeafSlice[] slices(List<LeafReaderContext> segments) {
        int documents = 0;
        for (LeafReaderContext segment : segments) {
            documents += segment.reader().maxDoc();
        }
        return IndexSearcher.slices(segments, Math.max(50_000, documents * 9 / 10 / CORES), Integer.MAX_VALUE, false);
    }

    /** The results in the order of the items. */
    public static <T, R> List<R> map(List<T> items, Work<T, R> work) throws IOException {
        List<Callable<R>> tasks = new ArrayList<>();
        for (T item : items) {
            tasks.add(() -> work.on(item));
        }
        return new TaskExecutor(EXECUTOR).invokeAll(tasks);
    }
}
