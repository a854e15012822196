package dev.precedent.core.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.claude.ClaudeAdapter;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DecoderTest {
    private static final Source SOURCE =
            new Source(SourceName.transcript("claude", "s", "s", SourceName.Format.LINES), 0, "s.jsonl", null);

    /** It has a duplicate record, a blank line, a line that is not JSON, and no final newline. */
    private static final byte[] TRANSCRIPT = """
            {'uuid':'1','type':'user','message':{'content':'Fix the café build'}}
            {'uuid':'1','type':'user','message':{'content':'Fix the café build'}}
            {'uuid':'2','type':'assistant','message':{'content':[{'type':'tool_use','id':'c','name':'Bash','input':{'command':'make'}}]}}

            not json
            {'uuid':'3','type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'c','content':'no rule','is_error':true}]}}
            {'uuid':'4','type':'assistant','message':{'content':[{'type':'text','text':'It has no Makefile.'}]}}\
            """.replace('\'', '"').getBytes(UTF_8);

    @Test
    void recordsBecomeEntriesAndAResultSetsItsCallsOutcome() throws IOException {
        FakeIndex index = new FakeIndex().sync(TRANSCRIPT.length, false);
        assertThat(index.summary())
                .containsExactly(
                        "1 user: Fix the café build",
                        "3 tool_call: make",
                        "5 unparsed: not json",
                        "6 tool_result: no rule",
                        "7 assistant: It has no Makefile.");
        assertThat(index.entries.values())
                .map(Entry::outcome)
                .containsExactly(null, Outcome.ERROR, null, Outcome.ERROR, null);
        assertThat(index.checkpoint.facts().counts()).isEqualTo(new Counts(6, 5, 1, 1, 1, 1, 1, 0, 1));
    }

    @Test
    void aSplitAtAnyByteGivesTheSameEntriesAndFacts() throws IOException {
        FakeIndex whole = new FakeIndex().sync(TRANSCRIPT.length, false);
        for (int cut = 1; cut < TRANSCRIPT.length; cut++) {
            for (boolean settled : List.of(false, true)) {
                FakeIndex split = new FakeIndex().sync(cut, settled).sync(TRANSCRIPT.length, false);
                assertThat(split.entries)
                        .as("cut at %d, settled %s", cut, settled)
                        .isEqualTo(whole.entries);
                assertThat(split.checkpoint)
                        .as("cut at %d, settled %s", cut, settled)
                        .isEqualTo(whole.checkpoint);
            }
        }
    }

    @Test
    void aHalfWrittenLineIsAnEntryOnlyOnceTheFileStopsGrowing() throws IOException {
        FakeIndex index = new FakeIndex();
        assertThat(index.sync(11, false).summary()).isEmpty();
        assertThat(index.sync(11, true).summary()).containsExactly("1 unparsed: {\"uuid\":\"1\"");
    }

    /** Applies batches to a map, as the indexer does to Lucene. */
    private static final class FakeIndex implements IndexedEntries {
        final Map<Long, Entry> entries = new LinkedHashMap<>();
        Checkpoint checkpoint = Checkpoint.start(SOURCE, Extent.EMPTY);
        private AdapterState state = new AdapterState();

        /** Decodes the transcript's first {@code length} bytes, resuming at the checkpoint. */
        FakeIndex sync(int length, boolean settled) throws IOException {
            Checkpoint start = checkpoint.with(settled ? SOURCE.settledAt(length) : SOURCE, new Extent(length, 0, 0));
            int offset = (int) start.position().offset();
            Batch batch = new Decoder(new ClaudeAdapter(), start, state, this)
                    .decode(new ByteArrayInputStream(TRANSCRIPT, offset, length - offset), length);
            batch.stale().forEach(entries::remove);
            batch.entries().forEach(entry -> entries.put(entry.identity().key(), entry));
            checkpoint = batch.checkpoint();
            state = batch.state();
            return this;
        }

        List<String> summary() {
            return entries.values().stream()
                    .map(entry -> entry.location().line() + " " + entry.role().label() + ": " + entry.text())
                    .toList();
        }

        @Override
        public Entry withKey(long key) {
            return entries.get(key);
        }

        @Override
        public Entry inSlot(long slot) {
            throw new AssertionError("no text of the transcript is edited in place");
        }
    }
}
