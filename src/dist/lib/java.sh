# shellcheck shell=sh
# Finds and starts the JVM, for the launcher of a checkout and that of the archive.

# Left alone, the tokenizer library and ONNX Runtime contact the network.
private='DJL_OFFLINE=true OPT_OUT_TRACKING=true ORT_DISABLE_TELEMETRY=1'

fail() {
  printf 'promptrank: %s\n' "$1" >&2
  exit 1
}

find_java() {
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  command -v "$java" >/dev/null ||
    fail "cannot find $java. Install Java 17 or later, or set JAVA_HOME to one."
  about=$("$java" -XX:+PrintFlagsFinal -version 2>&1 </dev/null) || :
  version=$(printf '%s\n' "$about" | sed -n 's/.* version "\(1\.\)\{0,1\}\([0-9]*\).*/\2/p')
  [ -n "$version" ] ||
    fail "\"$java -version\" failed. Install Java 17 or later, or set JAVA_HOME to one."
  [ "$version" -ge 17 ] ||
    fail "$java is Java $version. Install Java 17 or later, or set JAVA_HOME to one."

  # ONNX Runtime, Kafka and Maven load native code and use Unsafe, which later JDKs warn of.
  access=
  if [ "$version" -ge 23 ]; then
    access='--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow'
  fi
}

# The model lives outside the heap, so the heap starts small and grows only as far as it must.
choose_memory_flags() {
  given="${JAVA_OPTS-} ${JDK_JAVA_OPTIONS-} ${JAVA_TOOL_OPTIONS-}"
  memory=
  case $given in
    *+UseG1GC* | *+UseParallelGC* | *+UseZGC* | *+UseShenandoahGC*) ;;
    *) memory='-XX:+UseSerialGC -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=40' ;;
  esac
  case $given in
    *-Xms* | *InitialRAM*) ;;
    *-Xmx* | *MaxRAM* | *MaxHeapSize*) memory="$memory -Xms64m" ;;
    *) memory="$memory -Xms64m -Xmx768m" ;;
  esac
  # By default glibc keeps freed memory in up to eight pools for each core.
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
  # It also keeps what the compiler and a large document have freed, unless it is asked for it.
  case $(uname):$about in
    Linux:*TrimNativeHeapInterval*) memory="$memory -XX:TrimNativeHeapInterval=5000" ;;
  esac
}

# Ours come first, so that a jar's own copy of a library cannot replace them. Java itself would pass
# over a missing entry in silence.
add_extra_jars() {
  IFS=:
  for entry in ${EXTRA_CLASSPATH-}; do
    [ -n "$entry" ] || continue
    [ "$entry" = '*' ] || [ -e "${entry%/\*}" ] ||
      fail "EXTRA_CLASSPATH names $entry, which does not exist. Give a jar, or FOLDER/* for several."
    path=$path:$entry
  done
  unset IFS
}

sample='A heat pump moves warmth from the outside air into a house, and uses much less power than a boiler.'

# Runs the JVM in silence, and without the user's settings.
rehearse() {
  # shellcheck disable=SC2086
  env -i "XDG_CACHE_HOME=${XDG_CACHE_HOME-}" "HOME=${HOME-}" HF_HOME=/nonexistent $private \
    ${DJL_CACHE_DIR:+"DJL_CACHE_DIR=$DJL_CACHE_DIR"} \
    "$(command -v "$java")" $access -XX:+UseSerialGC -Xmx768m -cp "$path" "$@" >/dev/null 2>&1
}

# Keeps the classes that "extract" loads in an archive, which the JVM maps in place of reading jars.
# It suits one JVM and one set of jars. Where its folder is read-only, the start is just slower.
share_classes() {
  # The models' classes are among them once the usual cache has the default's last download.
  model=google-t5/t5-small
  [ -d "${XDG_CACHE_HOME:-${HOME-}/.cache}/promptrank/models/sentence-transformers--all-MiniLM-L6-v2" ] ||
    model=none
  sum=$({
    printf '%s\n' "$java" "$about" "$path" "$model" | grep -v ' = '
    [ "$path" = "${path%/\*}" ] || ls -ln "${path%/\*}"/*.jar
  } | cksum)
  archive=$1-${sum%% *}.jsa
  if [ ! -f "$archive" ] && [ "${2-}" = extract ] && [ -w "$(dirname -- "$archive")" ]; then
    part=$archive.$$
    echo "$sample" | rehearse "-XX:DumpLoadedClassList=$part.list" \
      io.promptrank.cli.Main extract --offline --device cpu --model "$model" - || :
    rehearse -Xshare:dump "-XX:SharedClassListFile=$part.list" "-XX:SharedArchiveFile=$part" \
      </dev/null || rm -f "$part"
    # An empty one says that this JVM can make none.
    { touch "$part" && mv -f "$part" "$archive"; } 2>/dev/null || :
    rm -f "$part" "$part.list"
  fi
  [ -s "$archive" ] || archive=
}

# Most of the work is in native code. Left alone, the optimising compiler takes a third of two cores
# for a minute, over methods that are merely warm. These are twenty times its own thresholds.
hottest_only='-XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000
  -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000'

# On a few small files, that compiler would take more time than it could ever save.
choose_compiler_flags() {
  compiler=$hottest_only
  case "$* ${PROMPTRANK_TAXONOMY:+--taxonomy}${PROMPTRANK_CONFIG:+--config}" in
    *--taxonomy* | *--config*) return 0 ;;
    'extract '*) ;;
    *) return 0 ;;
  esac
  bytes=0
  for argument; do
    if [ -f "$argument" ] && [ -r "$argument" ]; then
      bytes=$((bytes + $(wc -c <"$argument")))
      [ "$bytes" -lt 100000 ] || return 0
    elif [ "$argument" = - ] || [ -e "$argument" ]; then
      return 0
    fi
  done
  compiler=-XX:TieredStopAtLevel=1
  # Growing the heap from less takes four full collections.
  case $memory in
    *-Xmx768m*) compiler="$compiler -Xms256m" ;;
  esac
}

# Takes a class path, where to keep its classes, and then the program's arguments.
start() {
  path=$1
  classes=$2
  shift 2
  choose_memory_flags
  choose_compiler_flags "$@"
  share_classes "$classes" "${1-}"
  # shellcheck disable=SC2086,SC2163
  export $private
  set -f
  add_extra_jars
  # Standard output is for results, so the JVM's own warnings go to standard error.
  # shellcheck disable=SC2086 # Each of these variables holds several flags.
  exec "$java" $access $memory $compiler -Xlog:disable '-Xlog:all=warning,cds*=off:stderr' \
    ${archive:+"-XX:SharedArchiveFile=$archive"} "-Dpromptrank.command=$0" \
    ${JAVA_OPTS-} -cp "$path" io.promptrank.cli.Main "$@"
}
