// Chooses a token as graph/sampling.cc does, and by the same method. A group takes one output, and
// thread t the column of tokens t, t + kWideThreads, and so on.
#include "lib/maths.slang"
#include "lib/radix_select.slang"
#include "lib/views.slang"

static const int kNoToken = -1;
static const int kNoTokenAllowed = -2;
static const float kReach = 28;
static const int kBatch = 16;  // logits that a thread loads at once

groupshared int shortlists[kBatch][kWideThreads];

struct Entrant {
  float score;
  int token;

  static Entrant none() { return {negative_infinity(), kNoToken}; }

  // Tokens must come in rising order.
  [mutating] void meet(float other_score, int other) {
    if (other_score > score) this = {other_score, other};
  }

  // The best of all threads', with ties to the lower id.
  Entrant best(int thread) {
    const float highest = max_threads(score, kWideThreads, thread);
    return {highest, int(-max_threads(score == highest ? -token : kLowest, kWideThreads, thread))};
  }
}

// A thread's tokens. Once they are shortlisted, only those that cleared a bar, if they are few.
struct Column {
  Ptr<float> logits;
  int vocabulary;
  int thread;
  int shortlisted = -1;

  int batches() {
    return shortlisted >= 0 ? min(shortlisted, 1) : ceil_div(vocabulary, kBatch * kWideThreads);
  }

  int token(int batch, int i) {
    if (shortlisted < 0) return (batch * kBatch + i) * kWideThreads + thread;
    return i < shortlisted ? shortlists[i][thread] : vocabulary;
  }

  // Tokens that do not exist have no chance.
  float[kBatch] load(int batch) {
    float values[kBatch];
    [ForceUnroll] for (int i = 0; i < kBatch; ++i) {
      const int own = token(batch, i);
      const float logit = logits[min(own, vocabulary - 1)];
      values[i] = own < vocabulary ? logit : negative_infinity();
    }
    return values;
  }

  // A NaN counts as +infinity.
  Entrant likeliest() {
    Entrant best = Entrant.none();
    for (int batch = 0; batch < batches(); ++batch) {
      const float values[kBatch] = load(batch);
      [ForceUnroll] for (int i = 0; i < kBatch; ++i) {
        const bool is_nan = (asuint(values[i]) & 0x7FFFFFFF) > 0x7F800000;
        best.meet(is_nan ? -negative_infinity() : values[i], token(batch, i));
      }
    }
    return best;
  }

  [mutating] void shortlist(float bar) {
    int count = 0;
    for (int batch = 0; batch < batches(); ++batch) {
      const float values[kBatch] = load(batch);
      [ForceUnroll] for (int i = 0; i < kBatch; ++i) {
        if (values[i] >= bar && count++ < kBatch) shortlists[count - 1][thread] = token(batch, i);
      }
    }
    if (count <= kBatch) shortlisted = count;
  }

  // Of all threads' logits that clear `bar` and exceed `floor`. That of `peak` is 1.
  float mass(float peak, float temperature, float bar, float floor) {
    float sum = 0;
    for (int batch = 0; batch < batches(); ++batch) {
      const float values[kBatch] = load(batch);
      float part = 0;
      [ForceUnroll] for (int i = 0; i < kBatch; ++i) {
        if (values[i] >= bar && values[i] > floor) part += exp((values[i] - peak) / temperature);
      }
      sum += part;
    }
    return sum_threads(sum, kWideThreads, thread);
  }

  // The k-th largest of all threads' logits, or `bar` if that is higher.
  float raise_bar(float bar, int k) {
    RadixSelect select = RadixSelect(k);
    while (select.begin_round(thread)) {
      for (int batch = 0; batch < batches(); ++batch) {
        const float values[kBatch] = load(batch);
        [ForceUnroll] for (int i = 0; i < kBatch; ++i) {
          if (values[i] >= bar) select.count(values[i]);
        }
      }
    }
    return select.key != 0 ? select.result() : bar;
  }
}

float gumbel_noise(uint64_t key, int token) {
  uint64_t bits = key + (uint64_t(token) + 1) * 0x9E3779B97F4A7C15ULL;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
  const float uniform = (float(uint(bits >> 41)) + 0.5) * power_of_two(-23);
  return -log(-log_1p(uniform - 1));
}

// `own` is the likeliest of this thread's column, and `peak` the highest of all logits.
int draw(Column whole_column, SampleTask task, Entrant own, float peak) {
  Column column = whole_column;
  const int thread = column.thread;
  const bool has_top_k = task.top_k > 0 && task.top_k < column.vocabulary;
  float bar = max(peak - kReach * task.temperature, kLowest);
  if (has_top_k && task.top_k <= kWideThreads) {
    // The columns' best are enough to rule out nearly all.
    RadixSelect select = RadixSelect(task.top_k);
    while (select.begin_round(thread)) select.count(own.score);
    bar = max(bar, select.result());
  }
  column.shortlist(bar);
  if (has_top_k) bar = column.raise_bar(bar, task.top_k);

  const float lowest = task.min_p > 0 ? min(log(task.min_p), 0) : kLowest;
  const float nucleus =
      task.top_p < 1 ? task.top_p * column.mass(peak, task.temperature, bar, kLowest) : 0;
  for (float floor = negative_infinity();;) {
    Entrant leader = Entrant.none();
    for (int batch = 0; batch < column.batches(); ++batch) {
      const float values[kBatch] = column.load(batch);
      [ForceUnroll] for (int i = 0; i < kBatch; ++i) {
        const float scaled = values[i] == peak ? 0 : (values[i] - peak) / task.temperature;
        if (values[i] < bar || values[i] <= floor || scaled < lowest) continue;
        leader.meet(scaled + gumbel_noise(task.key, column.token(batch, i)),
                    column.token(batch, i));
      }
    }
    const int winner = leader.best(thread).token;
    floor = column.logits[winner];
    if (task.top_p >= 1 || floor == peak) return winner;
    if (column.mass(peak, task.temperature, bar, floor) < nucleus) return winner;
  }
}

// Writes the likeliest tokens, and returns the log of the sum of exp(logit).
float write_likeliest(Column column, int count, Ptr<Sample> sample) {
  const int thread = column.thread;
  Entrant own = column.likeliest();
  const float peak = max_threads(own.score, kWideThreads, thread);
  const float log_total = peak + log(column.mass(peak, 1, kLowest, kLowest));
  for (int rank = 0; rank < count; ++rank) {
    const Entrant best = own.best(thread);
    if (thread == 0) sample->entries[1 + rank] = {best.token, best.score - log_total};
    // All threads help to find the next of the column that it came from.
    const int owner = max(best.token, 0) % kWideThreads;
    Entrant next = Entrant.none();
    for (int token = owner + thread * kWideThreads; token < column.vocabulary;
         token += kWideThreads * kWideThreads) {
      const float logit = column.logits[token];
      if (logit < best.score || (logit == best.score && token > best.token)) {
        next.meet(logit, token);
      }
    }
    next = next.best(thread);
    if (thread == owner) own = next;
  }
  return log_total;
}

void adjust(Column column, SampleTask task) {
  for (int i = column.thread; i < task.adjustment_count; i += kWideThreads) {
    const LogitAdjustment adjustment = task.adjustments[i];
    task.unadjusted[i] = column.logits[adjustment.token];
    const float biased = column.logits[adjustment.token] + adjustment.bias;
    const float penalty = adjustment.repetition_penalty;
    column.logits[adjustment.token] =
        (biased < 0 ? biased * penalty : biased / penalty) - adjustment.count_penalty;
  }
  memory_barrier();
  for (int word = column.thread; word < task.mask_words; word += kWideThreads) {
    for (uint banned = ~task.mask[word]; banned != 0; banned &= banned - 1) {
      const int token = 32 * word + int(firstbitlow(banned));
      if (token < column.vocabulary) column.logits[token] = negative_infinity();
    }
  }
  memory_barrier();
}

int choose(Column column, SampleTask task) {
  Entrant own = column.likeliest();
  Entrant best = own.best(column.thread);
  if (!is_finite(best.score)) return kNoToken;
  if (task.forced != kNoToken) return task.forced;
  if (task.adjustment_count > 0 || task.mask_words > 0) {
    adjust(column, task);
    own = column.likeliest();
    best = own.best(column.thread);
    if (!is_finite(best.score)) return kNoTokenAllowed;
  }
  return task.temperature == 0 ? best.token : draw(column, task, own, best.score);
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void sample_tokens(ConstantBuffer<SampleArgs> args, int output : SV_GroupID,
                   int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  const SampleTask task = args.tasks[output];
  const Ptr<Sample> sample = args.samples + output;
  const Column column = {args.logits.row(output), args.vocabulary, thread};
  const bool has_logprobs = task.top_logprobs >= 0;
  const float log_total = has_logprobs ? write_likeliest(column, task.top_logprobs, sample) : 0;
  const float forced_logit = task.forced != kNoToken ? column.logits[task.forced] : 0;
  memory_barrier();
  for (int i = thread; i < args.suppressed_count; i += kWideThreads) {
    column.logits[args.suppressed[i]] = negative_infinity();
  }
  memory_barrier();

  const int token = choose(column, task);
  float logit = 0;
  if (has_logprobs && token >= 0 && task.forced == kNoToken) {
    float unadjusted = negative_infinity();
    for (int i = thread; i < task.adjustment_count; i += kWideThreads) {
      if (task.adjustments[i].token == token) unadjusted = task.unadjusted[i];
    }
    unadjusted = max_threads(unadjusted, kWideThreads, thread);
    logit = is_finite(unadjusted) ? unadjusted : column.logits[token];
  }
  if (thread > 0) return;
  sample->entries[0] = {token, has_logprobs ? logit + forced_logit - log_total : 0};
  args.tokens[output] = token;
}

[shader("compute")] [numthreads(kWideThreads, 1, 1)]
void forward_tokens(ConstantBuffer<ForwardArgs> args, int row : SV_DispatchThreadID) {
  keep_ieee_rules();
  if (row < args.rows && args.tokens[row] < 0) {
    args.tokens[row] = max(args.sampled[~args.tokens[row]], 0);
  }
}
