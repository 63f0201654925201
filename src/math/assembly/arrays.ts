// Typed views of the arrays that a Workspace allocates. Each compiles to a bare address with no bounds check.

@unmanaged
export class Numbers<T> {
  [key: number]: T;

  @operator('[]')
  get(index: i32): T {
    return load<T>(this.address(index));
  }

  @operator('[]=')
  set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }

  add(index: i32, amount: T): void {
    store<T>(this.address(index), load<T>(this.address(index)) + amount);
  }

  address(index: i32): usize {
    return changetype<usize>(this) + ((<usize>index) << alignof<T>());
  }

  /** The same array, starting at `index`. */
  from(index: i32): Numbers<T> {
    return changetype<Numbers<T>>(this.address(index));
  }

  /** The 16 bytes that start at `index`. */
  vector(index: i32): v128 {
    return v128.load(this.address(index));
  }

  setVector(index: i32, value: v128): void {
    v128.store(this.address(index), value);
  }

  /** One element in every lane. */
  splat(index: i32): v128 {
    return v128.load_splat<T>(this.address(index));
  }

  /** One of the first four elements in every lane. With a constant `index` it needs no address of its own. */
  spread(index: i32): v128 {
    const base = changetype<usize>(this);
    if (index == 0) return v128.load_splat<T>(base);
    if (index == 1) return v128.load_splat<T>(base, sizeof<T>());
    return index == 2 ? v128.load_splat<T>(base, 2 * sizeof<T>()) : v128.load_splat<T>(base, 3 * sizeof<T>());
  }

  clear(length: i32): void {
    memory.fill(this.address(0), 0, (<usize>length) << alignof<T>());
  }
}

export type Floats = Numbers<f32>;
export type Doubles = Numbers<f64>;
export type Ints = Numbers<i32>;
export type Shorts = Numbers<u16>;

/** Compressed sparse rows, as `Workspace.sparse` lays them out. */
@unmanaged
export class Sparse {
  offsets!: Ints;
  indices!: Ints;
  values!: Floats;
}
