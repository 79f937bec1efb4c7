//! Deep Zoom tile pyramids, made a row of tiles at a time.

use super::paint::Painter;
use super::png_file::cut;
use super::svg::Escaped;
use super::{Colour, Metadata, Raster, Scene};
use crate::hash::HashMap;
use crate::job::Progress;
use crate::number::grouped;
use crate::{Pace, Result, Script, parallel};

/// The side of a tile in pixels.
const TILE: usize = 256;
/// What the pyramid holds for each column of pixels: a row of tiles on every level, and the rows on their way.
const BYTES_A_COLUMN: u64 = 3000;
/// Tiles that each core makes between two pauses.
const TILES_A_CORE: usize = 4;

/// Takes a tile's path, like `12/3_4.png`, and the contents of its file.
type Store<'a> = dyn FnMut(&str, &[u8]) -> Result<()> + Send + 'a;

impl Scene {
    /// The contents of the `.dzi` file that describes [`write_tiles`](Self::write_tiles).
    pub fn descriptor(&self) -> String {
        let (width, height) = (self.width(), self.height());
        let about = Escaped(&self.metadata.rule).to_string().replace("--", "- -");
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <Image xmlns=\"http://schemas.microsoft.com/deepzoom/2008\" Format=\"png\" Overlap=\"0\" TileSize=\"{TILE}\">\n  \
             <Size Width=\"{width}\" Height=\"{height}\"/>\n</Image>\n<!-- {about} -->\n"
        )
    }

    /// A job that draws it as a Deep Zoom pyramid. `store` gets each tile's path, `LEVEL/COLUMN_ROW.png`, and its
    /// contents. Tiles are 256 pixels a side; the highest level is the picture, and each one below is half as large.
    pub fn write_tiles<'a>(&'a self, store: &'a mut Store<'_>) -> Script<'a, ()> {
        Script::new(|pace| async move {
            let (width, height) = (self.width(), self.height());
            let memory = &self.memory;
            // The other half is for the cells.
            let widest = grouped(memory.room() / 2 / BYTES_A_COLUMN);
            let what = format!("a pyramid {} pixels wide, where {widest} would fit,", grouped(width));
            let mut claim = memory.reserve(2 * u64::from(width) * BYTES_A_COLUMN, what)?;
            let _ = claim.try_resize(u64::from(width) * BYTES_A_COLUMN);
            let top = width.max(height).next_power_of_two().ilog2();
            let level = |number: u32| {
                let [width, height] = [width, height].map(|side| side.div_ceil(1 << (top - number)) as usize);
                Level { number, width, height, done: 0, above: None, rows: Vec::new() }
            };
            let mut pyramid = Pyramid { levels: (0..=top).map(level).collect(), solid: HashMap::default() };
            let mut painter = Painter::new(self);
            while let Some((rows, rgba)) = painter.next(&pace).await? {
                let progress = Progress::new(rows.end.into(), u64::from(height), "rows");
                let rows = rgba.as_chunks().0.chunks(width as usize).map(<[_]>::to_vec).collect();
                pyramid.add(rows, store, (&pace, progress)).await?;
            }
            Ok(())
        })
    }
}

type Row = Vec<[u8; 4]>;

struct Pyramid {
    levels: Vec<Level>,
    /// The file of a whole tile of each colour met so far.
    solid: HashMap<[u8; 4], Vec<u8>>,
}

struct Level {
    number: u32,
    width: usize,
    height: usize,
    /// How many rows are already in tiles, and the last of them.
    done: usize,
    above: Option<Row>,
    rows: Vec<Row>,
}

enum Tile {
    Solid([u8; 4]),
    File(Vec<u8>),
}

impl Pyramid {
    /// Takes the next rows of the highest level, and stores the tiles that they complete on every level.
    async fn add(
        &mut self,
        mut rows: Vec<Row>,
        store: &mut Store<'_>,
        (pace, progress): (&Pace, Progress),
    ) -> Result<()> {
        for level in self.levels.iter_mut().rev() {
            level.rows.append(&mut rows);
            // Halving looks one row ahead.
            while level.rows.len() > TILE || (!level.rows.is_empty() && level.done + level.rows.len() == level.height) {
                let count = level.rows.len().min(TILE);
                let columns: Vec<_> = (0..level.width.div_ceil(TILE)).collect();
                for columns in columns.chunks(TILES_A_CORE * parallel::cores()) {
                    for (column, tile) in
                        columns.iter().zip(parallel::map(columns, |&column| level.tile(column, count)))
                    {
                        let tile = tile?;
                        let file = match &tile {
                            Tile::File(file) => file,
                            Tile::Solid(colour) if self.solid.contains_key(colour) => &self.solid[colour],
                            Tile::Solid(colour) => {
                                let file = encode(&Raster::new(TILE as u32, TILE as u32, Colour(*colour))?)?;
                                &*self.solid.entry(*colour).or_insert(file)
                            }
                        };
                        store(&format!("{}/{column}_{}.png", level.number, level.done / TILE), file)?;
                    }
                    pace.spend(u64::MAX, progress).await;
                }
                for halves in cut(0..count.div_ceil(2) as u32, 16) {
                    rows.extend(parallel::map(halves, |y| level.halved(y as usize)));
                    pace.spend(200 * level.width as u64, progress).await;
                }
                level.above = level.rows.drain(..count).next_back();
                level.done += count;
            }
        }
        Ok(())
    }
}

impl Level {
    fn tile(&self, column: usize, count: usize) -> Result<Tile> {
        let columns = column * TILE..self.width.min((column + 1) * TILE);
        let parts = || self.rows[..count].iter().map(|row| &row[columns.clone()]);
        let plain = [self.rows[0][columns.start]; TILE];
        if count == TILE && parts().all(|part| part == plain) {
            return Ok(Tile::Solid(plain[0]));
        }
        let mut raster = Raster::new(columns.len() as u32, count as u32, Colour::CLEAR)?;
        raster
            .rgba
            .as_chunks_mut()
            .0
            .chunks_exact_mut(columns.len())
            .zip(parts())
            .for_each(|(to, part)| to.copy_from_slice(part));
        encode(&raster).map(Tile::File)
    }

    /// A row of the level below. Each pixel weighs four by four, in linear light, so that textures give no moire.
    fn halved(&self, y: usize) -> Row {
        const WEIGHTS: [f32; 4] = [0.125, 0.375, 0.375, 0.125];
        // Past an edge comes the last but one, which keeps a chequer even.
        let around = |at: usize, len: usize| {
            [at.abs_diff(1), at, at + 1, at + 2].map(|at| if at < len { at } else { (2 * len).saturating_sub(at + 2) })
        };
        let mut rows = around(2 * y, self.rows.len()).map(|y| &self.rows[y]);
        if let (0, Some(above)) = (y, &self.above) {
            rows[0] = above;
        }
        let pixel = |x: usize| {
            let (columns, first) = (around(2 * x, self.width), rows[1][2 * x]);
            if rows.iter().all(|row| columns.iter().all(|&x| row[x] == first)) {
                return first;
            }
            let mut sum = [0.0; 4];
            for (row, row_weight) in rows.iter().zip(WEIGHTS) {
                for (&x, weight) in columns.iter().zip(WEIGHTS) {
                    sum.iter_mut()
                        .zip(Colour(row[x]).light())
                        .for_each(|(sum, light)| *sum += light * weight * row_weight);
                }
            }
            Colour::from_light(sum).0
        };
        (0..self.width.div_ceil(2)).map(pixel).collect()
    }
}

fn encode(raster: &Raster) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    raster.write_png(&Metadata::default(), &mut file)?;
    Ok(file)
}
