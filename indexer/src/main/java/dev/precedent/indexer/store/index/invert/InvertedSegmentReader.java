package dev.precedent.indexer.store.index.invert;

import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.NormsProducer;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FilterCodecReader;
import org.apache.lucene.index.FilterNumericDocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.util.SmallFloat;
import org.jspecify.annotations.Nullable;

/** Adds postings and norms to a segment whose text fields are empty. It can be merged only once. */
final class InvertedSegmentReader extends FilterCodecReader {
    private final Map<String, FieldWords> fields;

    InvertedSegmentReader(CodecReader base, Map<String, FieldWords> fields) {
        super(base);
        this.fields = fields;
    }

    @Override
    public FieldsProducer getPostingsReader() {
        FieldsProducer base = in.getPostingsReader();
        Set<String> names = new TreeSet<>(fields.keySet());
        base.forEach(names::add);
        return new FieldsProducer() {
            @Override
            public Iterator<String> iterator() {
                return names.iterator();
            }

            @Override
            public @Nullable Terms terms(String field) throws IOException {
                FieldWords words = fields.get(field);
                return words == null ? base.terms(field) : new SortedTerms(words);
            }

            @Override
            public int size() {
                return names.size();
            }

            @Override
            public void checkIntegrity() {}

            @Override
            public void close() {}
        };
    }

    @Override
    public NormsProducer getNormsReader() {
        NormsProducer base = in.getNormsReader();
        return new NormsProducer() {
            @Override
            public NumericDocValues getNorms(FieldInfo field) throws IOException {
                byte[] norms = norms(fields.get(field.name));
                return new FilterNumericDocValues(base.getNorms(field)) {
                    @Override
                    public long longValue() {
                        return norms[docID()];
                    }
                };
            }

            @Override
            public void checkIntegrity() {}

            @Override
            public void close() {}
        };
    }

    /** Encodes each document's length as a BM25 norm. */
    private byte[] norms(@Nullable FieldWords words) {
        byte[] norms = new byte[maxDoc()];
        for (int index = 0; words != null && index < words.documents.length(); index++) {
            norms[words.documents.intAt(index)] = SmallFloat.intToByte4(words.end(index) - words.starts.intAt(index));
        }
        return norms;
    }

    @Override
    public @Nullable CacheHelper getCoreCacheHelper() {
        return null;
    }

    @Override
    public @Nullable CacheHelper getReaderCacheHelper() {
        return null;
    }
}
