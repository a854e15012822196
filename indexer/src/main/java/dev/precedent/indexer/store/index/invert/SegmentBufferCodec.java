package dev.precedent.indexer.store.index.invert;

import java.io.IOException;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.StoredFieldsFormat;
import org.apache.lucene.codecs.compressing.CompressionMode;
import org.apache.lucene.codecs.compressing.Compressor;
import org.apache.lucene.codecs.compressing.Decompressor;
import org.apache.lucene.codecs.lucene90.compressing.Lucene90CompressingStoredFieldsFormat;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/** The default codec without stored field compression, since a buffer is read once and stays in memory. */
final class SegmentBufferCodec extends FilterCodec {
    SegmentBufferCodec() {
        super(Codec.getDefault().getName(), Codec.getDefault());
    }

    @Override
    public StoredFieldsFormat storedFieldsFormat() {
        return new Lucene90CompressingStoredFieldsFormat("Draft", new Uncompressed(), 1 << 14, 128, 10);
    }

    private static final class Uncompressed extends CompressionMode {
        @Override
        public Compressor newCompressor() {
            return new Compressor() {
                @Override
                public void compress(ByteBuffersDataInput in, DataOutput out) throws IOException {
                    out.copyBytes(in, in.length());
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Decompressor newDecompressor() {
            return new Decompressor() {
                @Override
                public void decompress(DataInput in, int size, int offset, int length, BytesRef bytes)
                        throws IOException {
                    bytes.bytes = ArrayUtil.growNoCopy(bytes.bytes, size);
                    in.readBytes(bytes.bytes, 0, size);
                    bytes.offset = offset;
                    bytes.length = length;
                }

                @Override
                public Decompressor clone() {
                    return this;
                }
            };
        }
    }
}
